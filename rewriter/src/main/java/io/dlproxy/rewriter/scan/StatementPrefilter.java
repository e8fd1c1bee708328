package io.dlproxy.rewriter.scan;

import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.pattern.Patterns;
import io.dlproxy.rewriter.signature.Signature;
import java.util.Collection;
import java.util.Comparator;
import java.util.stream.Stream;

/** One pass over a statement's words, which is all that ordinary SQL pays. It may say yes wrongly, but never no. */
public final class StatementPrefilter {
    /** The statement may name a virtual object, or an old name. */
    public static final int VIRTUAL = 1;
    /** The statement may change a table, or which table a name means. */
    public static final int MAY_CHANGE_SCHEMA = 2;
    /** The next word may be a setting's name. */
    private static final int SETS = 4;
    /** Unsettling as a setting, but common as a column. */
    private static final int SETTING = 8;

    private final int[] hashes;
    private final byte[] flags;
    private int always;

    private StatementPrefilter(int names) {
        hashes = new int[Integer.highestOneBit(names + 64) * 16];
        flags = new byte[hashes.length];
        Patterns.ALL.forEach(pattern -> add(pattern.name(), VIRTUAL));
        add(Signature.SCHEMA, VIRTUAL);
        Lexicon.words("use alter create drop attach detach sp_rename search_path set_config reset discard exec execute"
                        + " setuser revert commit rollback")
                .forEach(word -> add(word, MAY_CHANGE_SCHEMA));
        Lexicon.words("set local session").forEach(word -> add(word, SETS));
        Lexicon.words("role schema authorization").forEach(word -> add(word, SETTING));
    }

    /** A prefilter that also notices these names of tables, each by its longest run of plain letters. */
    public static StatementPrefilter alsoFor(Collection<String> names) {
        StatementPrefilter prefilter = new StatementPrefilter(names.size());
        names.forEach(name -> prefilter.add(
                Stream.of(name.split("[^a-zA-Z_]", -1))
                        .max(Comparator.comparingInt(String::length))
                        .orElseThrow(),
                VIRTUAL));
        return prefilter;
    }

    private void add(String word, int flag) {
        int hash = word.chars().reduce(0, StatementPrefilter::extend);
        if (hash == 0) {
            always |= flag;
            return;
        }
        int slot = slot(hash);
        hashes[slot] = hash;
        flags[slot] = (byte) (flags[slot] | flag);
    }

    private int slot(int hash) {
        int slot = hash & (hashes.length - 1);
        while (hashes[slot] != hash && hashes[slot] != 0) {
            slot = (slot + 1) & (hashes.length - 1);
        }
        return slot;
    }

    private static int extend(int hash, int letter) {
        return hash * 31 + (letter | 0x20);
    }

    /** The flags of all that the statement may do; 0 for plain SQL. */
    public int at(String sql) {
        int found = always;
        int hash = 0;
        int previous = 0;
        for (int i = 0; i <= sql.length(); i++) {
            char c = i < sql.length() ? sql.charAt(i) : ' ';
            if ((char) ((c | 0x20) - 'a') < 26 || c == '_') {
                hash = extend(hash, c);
            } else if (hash != 0) {
                int word = flags[slot(hash)];
                found |= (word & SETTING) != 0 && (previous & SETS) != 0 ? word | MAY_CHANGE_SCHEMA : word;
                previous = word;
                hash = 0;
            }
        }
        return found & (VIRTUAL | MAY_CHANGE_SCHEMA);
    }
}
