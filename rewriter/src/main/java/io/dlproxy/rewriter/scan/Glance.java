package io.dlproxy.rewriter.scan;

import java.util.stream.Stream;

/** One pass over a statement's words, which is all that ordinary SQL pays. It may say yes wrongly, but never no. */
public final class Glance {
    /** The statement may name a virtual object. */
    public static final int VIRTUAL = 1;

    /** The statement may change a table, or which table a name means. */
    public static final int UNSETTLING = 2;

    /** The next word may be a setting's name. */
    private static final int SETS = 4;

    /** Unsettling as a setting, but common as a column. */
    private static final int SETTING = 8;

    private static final int SLOTS = 4096;
    private static final int[] HASHES = new int[SLOTS];
    private static final byte[] FLAGS = new byte[SLOTS];

    static {
        Stream.of(Pattern.values()).forEach(pattern -> add(pattern.name(), VIRTUAL));
        add(Pattern.SCHEMA, VIRTUAL);
        Lexicon.words("use alter create drop attach detach sp_rename search_path set_config reset discard exec execute"
                        + " setuser revert commit rollback")
                .forEach(word -> add(word, UNSETTLING));
        Lexicon.words("set local session").forEach(word -> add(word, SETS));
        Lexicon.words("role schema authorization").forEach(word -> add(word, SETTING));
    }

    private Glance() {}

    private static void add(String word, int flag) {
        int hash = word.chars().reduce(0, Glance::extend);
        if (FLAGS[hash & (SLOTS - 1)] != 0) {
            throw new AssertionError(word + " shares a slot with another word");
        }
        HASHES[hash & (SLOTS - 1)] = hash;
        FLAGS[hash & (SLOTS - 1)] = (byte) flag;
    }

    private static int extend(int hash, int letter) {
        return hash * 31 + (letter | 0x20);
    }

    /** The flags of all that the statement may do; 0 for plain SQL. */
    public static int at(String sql) {
        int flags = 0;
        int hash = 0;
        int previous = 0;
        for (int i = 0; i <= sql.length(); i++) {
            char c = i < sql.length() ? sql.charAt(i) : ' ';
            if ((char) ((c | 0x20) - 'a') < 26 || c == '_') {
                hash = extend(hash, c);
            } else if (hash != 0) {
                int word = flagsOf(hash);
                flags |= word == SETTING && previous == SETS ? UNSETTLING : word;
                previous = word;
                hash = 0;
            }
        }
        return flags & (VIRTUAL | UNSETTLING);
    }

    private static int flagsOf(int hash) {
        return HASHES[hash & (SLOTS - 1)] == hash ? FLAGS[hash & (SLOTS - 1)] : 0;
    }
}
