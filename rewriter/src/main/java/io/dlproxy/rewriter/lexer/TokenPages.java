package io.dlproxy.rewriter.lexer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's tokens by their index. Only a few pages are kept, and others are read again, so size costs no heap. */
final class TokenPages {
    private static final int PAGE = 1024;

    private final String sql;
    private final Lexicon lexicon;

    /** The offset at which each page starts. */
    private final List<Integer> starts = new ArrayList<>();

    private final @Nullable Page[] kept = new Page[16];
    private int size;

    private record Page(int number, List<Token> tokens) {}

    TokenPages(String sql, Lexicon lexicon) {
        this.sql = sql;
        this.lexicon = lexicon;
        for (int start = 0; size == starts.size() * PAGE; ) {
            starts.add(start);
            List<Token> page = page(starts.size() - 1);
            size += page.size();
            start = page.isEmpty() ? start : page.get(page.size() - 1).end();
        }
    }

    int size() {
        return size;
    }

    Token get(int index) {
        return page(index / PAGE).get(index % PAGE);
    }

    private List<Token> page(int number) {
        Page page = kept[number % kept.length];
        if (page == null || page.number != number) {
            page = new Page(number, Tokenizer.tokenize(sql, lexicon, starts.get(number), PAGE));
            kept[number % kept.length] = page;
        }
        return page.tokens;
    }
}
