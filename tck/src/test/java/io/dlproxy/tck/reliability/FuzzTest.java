package io.dlproxy.tck.reliability;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.load.LoadSql;
import io.dlproxy.runtime.connect.ConnectionSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Any text is rewritten, passed on or refused. It never meets another exception, and never hangs. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("tck.fuzz.rounds", 1500);
    private static final Duration HANG = Duration.ofSeconds(30);

    private static final List<String> PLAIN = words(
            "SELECT FROM WHERE JOIN LEFT ON WITH AS UPDATE DELETE INSERT INTO MERGE USING SET CREATE VIEW ALTER"
                    + " UNION ALL CASE WHEN THEN END IN AND OR NOT BETWEEN CAST TOP OPTION NOLOCK RECURSIVE APPLY CALL EXEC DATE ts x t u id v dbo force at"
                    + " ( ( ) ) , , . . ; * = < > => - ? ?? ?1 @a @ $1 $$ $a$ : :: { } [ ] ' \" 'a' '2024-01-01' N'é' E'\\' \"x\" 1 1.5 -- /* */ \n \0 \uD83D İ");
    private static final List<String> VIRTUAL = words(
            "PSA_CURRENT(t) PSA_AS_OF(t,?) LDA_DELTA PSA_JOINED_AS_OF dlproxy dlproxy.psa_history_t report dbo.report dbo.report.id dlproxy.LOAD");
    private static final List<String> STATEMENTS = List.of(
            "SELECT x . id , v FROM PSA_CURRENT ( t ) x WITH ( NOLOCK ) WHERE id IN ( 1 , ? ) AND v = 'a'",
            "SELECT * FROM ( SELECT id , v FROM PSA_AS_OF ( t , { ts '2024-01-01' } , ? ) ) x WHERE x . id BETWEEN ? AND CAST ( ? AS int )",
            "WITH x AS ( SELECT dbo . report . id FROM dbo . report ) UPDATE u SET v = ? FROM x JOIN dlproxy . lda_delta_t ON 1 = 1",
            "SELECT dlproxy . psa_joined_t . * FROM dlproxy . psa_joined_t LEFT JOIN report ON 1 = 1 WHERE u_v > @a ; SELECT * FROM DELETED_KEYS ( 't' )",
            "CALL dlproxy . LOAD ( t , force => true , at => '2024-01-01' , audit_trail_id => - 1 )",
            "{ call dlproxy . ARCHIVE_DELETED ( ? , force => ? ) }",
            "EXEC dlproxy . LOAD t , @force = 1 , @at = ? ;");

    @TempDir
    Path folder;

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Rewriter rewriter(String product) throws IOException {
        return Paper.rewriter(product, Files.writeString(folder.resolve("dlproxy.yaml"), Paper.CATALOG));
    }

    /** What became of the text. */
    private static String outcome(Rewriter rewriter, String sql) {
        try {
            Rewritten rewritten = rewriter.rewrite(sql);
            if (rewritten.job() != null) {
                new LoadSql(rewriter.dialect()).explain(rewriter.plan(rewritten.job(), Map.of(1, "t", 2, "true")));
                return "called";
            }
            assertThat(new Tokens(rewritten.sql(), rewriter.dialect().lexicon())
                                            .parameters()
                                            .size()
                                    == rewritten.origins().size()
                            || rewritten.expansions().isEmpty())
                    .isTrue();
            return rewritten.sql().equals(sql) ? "unchanged" : "rewritten";
        } catch (DlproxyException refusal) {
            return "refused";
        } catch (SQLException | RuntimeException | Error unexpected) {
            throw new AssertionError(
                    rewriter.dialect().productName() + ": " + sql.substring(0, Math.min(300, sql.length())),
                    unexpected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Microsoft SQL Server", "PostgreSQL", "DuckDB"})
    void damagedStatementsAndCalls(String product) throws IOException {
        Rewriter rewriter = rewriter(product);
        Random random = new Random(product.length());
        Map<String, Integer> outcomes = new TreeMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            List<String> words = new ArrayList<>(words(any(random, STATEMENTS)));
            for (int edits = random.nextInt(3); edits >= 0; edits--) {
                int at = random.nextInt(words.size());
                switch (random.nextInt(4)) {
                    case 0 -> words.remove(at);
                    case 1 -> words.set(at, any(random, PLAIN));
                    case 2 -> words.add(at, any(random, random.nextBoolean() ? PLAIN : VIRTUAL));
                    default -> Collections.swap(words, at, random.nextInt(words.size()));
                }
            }
            outcomes.merge(
                    outcome(
                            rewriter,
                            words.stream()
                                    .map(word -> word + (random.nextInt(30) == 0 ? "" : " "))
                                    .collect(joining())),
                    1,
                    Integer::sum);
        }
        System.out.println("Fuzzed for " + product + ": " + outcomes);
        assertThat(outcomes).containsOnlyKeys("called", "refused", "rewritten", "unchanged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Microsoft SQL Server", "PostgreSQL", "DuckDB"})
    void textWithoutVirtualNamesStaysAsItIs(String product) throws IOException {
        Rewriter rewriter = rewriter(product);
        Random random = new Random(product.length());
        for (int round = 0; round < ROUNDS; round++) {
            String sql = "/* FROM " + any(random, VIRTUAL) + " */ SELECT 'FROM " + any(random, VIRTUAL)
                    + "', dlproxy, report "
                    + Stream.generate(() -> any(random, PLAIN))
                            .limit(random.nextInt(40))
                            .collect(joining(" "));
            assertThat(outcome(rewriter, sql)).as(sql).isEqualTo("unchanged");
        }
    }

    /** Each is what opens, and what closes. They are tried within the parser's reach, and far beyond. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        (                           | )
        f(                          | )
        f(1, (                      | ))
        {                           | }
        {fn f(                      | )}
        a[                          | ]
        ARRAY[                      | ]
        CASE WHEN                   | THEN 1 END
        CASE WHEN a = 1 THEN        | END
        CASE WHEN a THEN 1 ELSE     | END
        CASE                        | WHEN 1 THEN 1 END
        (CASE WHEN (                | ) THEN 1 END)
        CAST(                       | AS int)
        COALESCE(a, 1 +             | )
        SUM(a) OVER (ORDER BY       | )
        (SELECT                     | )
        (SELECT * FROM              | x)
        a IN (SELECT a FROM u WHERE | )
        NOT                         | ``
        -                           | ``
        INTERVAL                    | ``
        a = 1 AND                   | ``
        a BETWEEN                   | AND 1
        a ->                        | ``
        a.                          | ``
        CREATE                      | ``
        ; CREATE TABLE x (          | ``
        WITH a AS (                 | )
        1 FROM x.report,            | ``
        1 FROM u JOIN               | ON 1
        /*                          | */
        $a$ $b                      | ``
        """)
    void nestingAndRepetitionNeverHang(String open, String close) throws IOException {
        for (String product : List.of("Microsoft SQL Server", "PostgreSQL")) {
            Rewriter rewriter = rewriter(product);
            for (int times : List.of(5, 11, 40, 200, 25_000)) {
                for (String core : times > 40 ? List.of("1") : List.of("1", "= =")) {
                    String nest = (open + " ").repeat(times) + core + (" " + close).repeat(times);
                    assertTimeoutPreemptively(
                            HANG,
                            () -> {
                                assertThat(outcome(rewriter, "SELECT id FROM PSA_CURRENT(t) WHERE " + nest))
                                        .isIn("rewritten", "refused");
                                assertThat(outcome(rewriter, "SELECT id FROM PSA_AS_OF(t, " + nest + ")"))
                                        .isEqualTo("refused");
                            },
                            () -> times + " times " + open + " for " + product);
                }
            }
        }
    }

    @Test
    void manyUsesOfANameForManyTablesNeverHang() throws IOException {
        Rewriter rewriter = rewriter("PostgreSQL");
        String sql = "WITH c AS (SELECT 1 FROM u" + ", x.report".repeat(100_000) + ") SELECT 1 FROM c"
                + ", c".repeat(100_000);
        assertThat(assertTimeoutPreemptively(HANG, () -> outcome(rewriter, sql)))
                .isEqualTo("unchanged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'", "$$", "E'\\'"})
    void aStringThatIsNotClosedIsNeverCopied(String quote) throws Exception {
        String sql = "SELECT id FROM PSA_AS_OF(t, ?) WHERE id = " + quote + " content";
        assertThat(rewriter("PostgreSQL").rewrite(sql).sql()).containsOnlyOnce("content");
    }

    /** These are only parsed. */
    @Test
    void urls() {
        List<String> starts = words(
                "jdbc:dlproxy:sqlserver://h jdbc:sqlserver:dlproxy://h jdbc:dlproxy:postgresql://h/d jdbc:dlproxy:duckdb: jdbc:dlproxy:x: jdbc:dlproxy:");
        List<String> parts = words(
                "; ; = = ? & { } }} % %4 %41 $0 \\ / // : @ a user password pwd dlproxy. dlproxy.catalog ;dlproxy.catalog= \n \0 é");
        Random random = new Random(1);
        for (int round = 0; round < 3 * ROUNDS; round++) {
            parse(any(random, starts)
                    + Stream.generate(() -> any(random, parts))
                            .limit(random.nextInt(14))
                            .collect(joining()));
        }
        for (String start : starts) {
            for (String part : Stream.concat(parts.stream(), words(";a={ ;a={}} :a :a/ //a: ;password").stream())
                    .toList()) {
                assertTimeoutPreemptively(
                        HANG,
                        () -> parse(start + ";" + part.repeat(part.equals("password") ? 100_000 : 1000)),
                        () -> start + " and many " + part);
            }
        }
    }

    private static void parse(String url) {
        try {
            ConnectionSpec.of(url, null);
        } catch (SQLException refused) {
            assertThat((Throwable) refused).as(url).hasMessageStartingWith("dlproxy: ");
        }
    }
}
