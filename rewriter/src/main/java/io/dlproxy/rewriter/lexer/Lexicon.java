package io.dlproxy.rewriter.lexer;

import java.util.List;
import java.util.Set;

/**
 * An engine's lexical rules.
 *
 * @param transactSql whether it has {@code [names]}, {@code @variables}, table hints and statements without semicolons;
 *     if not, it has {@code $$} quotes and {@code E'…'} strings
 * @param reserved the words that can follow a table without being its alias
 */
public record Lexicon(boolean transactSql, Set<String> reserved) {
    private static final String COMMON =
            "WHERE GROUP HAVING ORDER UNION EXCEPT INTERSECT JOIN INNER LEFT RIGHT FULL OUTER CROSS ON"
                    + " WITH FOR FETCH TABLESAMPLE SELECT FROM INTO SET AS END WHEN";

    /** In T-SQL these start a statement, and so end the one before. */
    public static final Set<String> STATEMENTS = words(
            "SELECT INSERT UPDATE DELETE MERGE DECLARE IF ELSE WHILE BEGIN EXEC EXECUTE PRINT RETURN"
                    + " CREATE ALTER DROP TRUNCATE COMMIT ROLLBACK SAVE USE OPEN CLOSE DEALLOCATE GOTO BREAK CONTINUE RAISERROR WAITFOR"
                    + " GRANT REVOKE DENY DBCC BACKUP RESTORE BULK CHECKPOINT KILL RECONFIGURE REVERT SETUSER SHUTDOWN");

    public static Lexicon ofTransactSql() {
        return new Lexicon(true, words(COMMON + " OPTION PIVOT UNPIVOT " + String.join(" ", STATEMENTS)));
    }

    /** The rules of PostgreSQL and its kin, with further reserved words. */
    public static Lexicon standard(String more) {
        return new Lexicon(false, words(COMMON + " NATURAL USING LIMIT OFFSET WINDOW RETURNING " + more));
    }

    public static Set<String> words(String list) {
        return Set.copyOf(List.of(list.strip().split(" ")));
    }
}
