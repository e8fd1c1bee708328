package io.dlproxy.tck.reliability;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.load.LoadSql;
import io.dlproxy.tck.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each limit is met and passed in a JVM with 64 MB of heap. */
class LimitsTest {
    private static final String READ = "SELECT id FROM PSA_CURRENT(t)";

    /** Each has a JVM of its own, as a JVM keeps every catalog file that it has read. */
    enum Input {
        PLAIN_SQL,
        STATEMENTS,
        REFERENCES,
        CATALOGS
    }

    @ParameterizedTest
    @EnumSource
    void aSmallHeapServesOrRefuses(Input input, @TempDir Path folder) throws Exception {
        assertThat(Jvm.run(folder, Jvm.main(LimitsTest.class, 64, input.name())))
                .content()
                .contains("the limits hold");
    }

    public static void main(String[] arguments) throws Exception {
        switch (Input.valueOf(arguments[0])) {
            case PLAIN_SQL -> plainSql();
            case STATEMENTS -> statements();
            case REFERENCES -> references();
            case CATALOGS -> catalogs();
        }
        System.out.println("the limits hold");
    }

    private static Path file(String yaml) throws IOException {
        return Files.writeString(Files.createTempFile(Path.of("."), "catalog", ".yaml"), yaml);
    }

    private static void plainSql() throws Exception {
        Rewriter rewriter = Paper.rewriter("PostgreSQL", file(Paper.CATALOG));
        passes(
                rewriter,
                "INSERT INTO dbo.report (dlproxy, report) VALUES ",
                "(1234567, 'FROM dlproxy.psa_current_t'),",
                "(0, '')");
        passes(rewriter, "INSERT INTO x (dlproxy) VALUES ('", "report ", "')");
        passes(
                rewriter,
                "",
                "INSERT INTO dbo.report (dlproxy) VALUES ('a row of a long script, one of very many');",
                "");
        passes(rewriter, "SELECT dlproxy FROM x.report WHERE ", "(         ", "");
    }

    private static void passes(Rewriter rewriter, String start, String repeated, String end) throws SQLException {
        List<String> parts = new ArrayList<>(Collections.nCopies(1000, repeated.repeat(21_000 / repeated.length())));
        parts.add(0, start);
        parts.add(end);
        String sql = String.join("", parts);
        assertThat(sql.length()).isGreaterThan(20_000_000);
        assertThat(rewriter.rewrite(sql).sql().equals(sql)).as(start).isTrue();
    }

    private static void statements() throws Exception {
        Rewriter rewriter = Paper.rewriter("Microsoft SQL Server", file(Paper.CATALOG));
        holds(
                rewriter,
                n -> READ + " WHERE id IN (" + "12345,".repeat(600_000) + " ".repeat(n - READ.length() - 3_600_016)
                        + "1)",
                4_000_000,
                "4,000,000 characters");
        holds(rewriter, n -> String.join(" UNION ALL ", Collections.nCopies(n, READ)), 1000, "1,000 of them");
        holds(
                rewriter,
                n -> "SELECT * FROM (".repeat(n) + "SELECT id FROM report" + ") x".repeat(n),
                1000,
                "1,000 levels");
        assertThatThrownBy(() -> rewriter.rewrite("CALL dlproxy.LOAD(t" + ",".repeat(5_000_000) + ")"))
                .hasMessageContaining("4,000,000 characters");
    }

    private static void holds(Rewriter rewriter, IntFunction<String> ofSize, int limit, String message)
            throws SQLException {
        assertThat(rewriter.rewrite(ofSize.apply(limit)).expansions()).isNotEmpty();
        assertThatThrownBy(() -> rewriter.rewrite(ofSize.apply(limit + 1)))
                .isInstanceOf(DlproxyException.class)
                .hasMessageContaining(message);
    }

    /** A chain in which each entry refers to the next. */
    private static Rewriter chain(String section, String entry, String reference, int length) throws IOException {
        return Paper.rewriter(
                "Microsoft SQL Server",
                file(IntStream.range(0, length)
                        .mapToObj(i -> "  o" + i + ": {" + entry.replace("#", "" + i)
                                + (i + 1 < length ? ", references: " + reference.replace("#", "" + (i + 1)) : "")
                                + "}\n")
                        .collect(joining("", section + ":\n", ""))));
    }

    private static void references() throws Exception {
        String join = "SELECT * FROM PSA_JOINED(o0)";
        String object = "key: [id], psa: psa.o#";
        assertThat(chain("objects", object, "{o#: {columns: [u_id]}}", 64)
                        .rewrite(join)
                        .sql())
                .contains("[o63]");
        assertThatThrownBy(() ->
                        chain("objects", object, "{o#: {columns: [u_id]}}", 65).rewrite(join))
                .hasMessageContaining("64 tables at most");
        assertThat(normalize(501)).isNotEmpty();
        assertThatThrownBy(() -> normalize(502)).hasMessageContaining("500 others at most");
    }

    private static String normalize(int entities) throws Exception {
        Rewriter rewriter = chain(
                "entities",
                "table: dw.o#, staging: src.o#, id: nr, key: [id]",
                "{u_id: {entity: o#, columns: [u_id]}}",
                entities);
        return new LoadSql(rewriter.dialect())
                .explain(rewriter.plan(
                        rewriter.rewrite("CALL dlproxy.NORMALIZE(o0)").job(), Map.of()));
    }

    private static String objects(int count) {
        return IntStream.range(0, count)
                .mapToObj("  o%1$d: {key: [id], source: src.o%1$d, landing: lda.o%1$d, psa: psa.o%1$d}\n"::formatted)
                .collect(joining("", "objects:\n", ""));
    }

    private static void catalogs() throws IOException {
        Path comments = Files.write(
                file(""),
                Collections.nCopies(
                        16 << 10, "#".repeat(1024 - System.lineSeparator().length())));
        refused(comments, "Raise -Xmx");
        refused(Files.writeString(comments, "#", StandardOpenOption.APPEND), "16 MB at most");
        refused(file(objects(30_000)), "Raise -Xmx");
        refused(file("objects: [" + "a,".repeat(500_000) + "a]"), "Raise -Xmx");
        refused(file("objects: " + "[".repeat(20_000)), "nested far deeper");
        refused(
                file("objects:\n  t: {warehouse: [&w {table: t, keep: [&k [" + "1,".repeat(999) + "1]"
                        + ", *k".repeat(999) + "]}" + ", *w".repeat(999) + "]}"),
                "Split it|split it");
        assertThat(CatalogFile.read(file(objects(8000)).toString()).objects().names())
                .hasSize(8000);
    }

    private static void refused(Path file, String message) {
        assertThatThrownBy(() -> CatalogFile.read(file.toString()))
                .isInstanceOf(DlproxyException.class)
                .hasMessageFindingMatch(message);
    }
}
