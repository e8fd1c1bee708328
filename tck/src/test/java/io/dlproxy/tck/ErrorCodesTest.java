package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each cause reaches the caller with its code, whether the driver refuses or the database raises. */
class ErrorCodesTest {
    private static final String DELTA = "SELECT * FROM LDA_DELTA(t)";
    private static final String LOAD = "CALL dlproxy.LOAD(t)";

    private static void open(Db db) throws Exception {
        db.run("CREATE TABLE src.t (id int, v #text)");
        db.psa("t", "id", "id int NOT NULL, v int");
        db.objects("t: {source: src.t, psa: psa.t}", "lost: {psa: psa.lost}");
    }

    private static void expect(ErrorCode code, String start, ThrowingCallable work) {
        assertThatThrownBy(work)
                .hasMessageStartingWith("dlproxy: ")
                .hasMessageContaining(start)
                .hasMessageEndingWith(".")
                .hasMessageNotContaining("Error code")
                .isInstanceOfSatisfying(
                        SQLException.class,
                        error -> assertThat(error.getErrorCode() + " " + error.getSQLState())
                                .isEqualTo(code.number() + " " + code.sqlState()));
    }

    @EngineTest
    void theDriversRefusalsHaveTheirs(Db db) throws Exception {
        open(db);
        expect(ErrorCode.INVALID_STATEMENT, "there is no object", () -> db.rows("SELECT * FROM PSA_CURRENT(u)"));
        expect(ErrorCode.INVALID_CATALOG, "psa.lost", () -> db.rows("SELECT * FROM PSA_CURRENT(lost)"));
        PreparedStatement asOf = db.connection().prepareStatement("SELECT * FROM PSA_AS_OF(t, ?)");
        expect(ErrorCode.INVALID_INDEX, "no parameter 2", () -> asOf.setString(2, "2024-01-01"));
    }

    @EngineTest
    void badDataHasTheSameInAQueryAndInALoad(Db db) throws Exception {
        open(db);
        badRows(db, ErrorCode.INVALID_KEY, "(id=NULL)", "(NULL, '1')");
        badRows(db, ErrorCode.DUPLICATE_KEY, "(id=1)", "(1, '1'), (1, '2')");
        badRows(db, ErrorCode.INVALID_VALUE, "a.\" b.' c does not fit", "(1, 'a.\" b.'' c')");
    }

    private static void badRows(Db db, ErrorCode code, String words, String rows) throws SQLException {
        db.run("DELETE FROM src.t", "INSERT INTO src.t VALUES " + rows);
        Statement statement = db.connection().createStatement();
        String insert = "INSERT INTO src.t SELECT id, v FROM LDA_DELTA(t)";
        expect(code, words, () -> Rows.of(statement.executeQuery(DELTA)));
        expect(code, words, () -> db.run(insert));
        expect(code, words, () -> db.connection().createStatement().executeUpdate(insert));
        expect(
                code,
                words,
                () -> Rows.of(db.connection().prepareStatement(DELTA).executeQuery()));
        expect(code, words, () -> {
            Statement batch = db.connection().createStatement();
            batch.addBatch(insert);
            batch.executeBatch();
        });
        expect(code, words, () -> db.run(LOAD));
    }

    /** The last key's row is bad, and the rows are fetched a few at a time. */
    @EngineTest
    void anErrorWhileRowsAreFetchedHasItToo(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL");
        db.objects("t: {psa: psa.t}");
        db.insertAll(
                "psa.t",
                IntStream.rangeClosed(1, 200)
                        .mapToObj(id -> row(id, "2024-01-01", id < 200 ? "C" : "?"))
                        .toList());
        String query = "SELECT * FROM PSA_CURRENT(t)";
        db.connection().setAutoCommit(false);
        Statement statement = db.connection().createStatement();
        statement.setFetchSize(10);
        expect(ErrorCode.INVALID_VALUE, "unknown indicator", () -> Rows.of(statement.executeQuery(query)));
        db.connection().rollback();
        PreparedStatement prepared = db.connection().prepareStatement(query);
        prepared.setFetchSize(10);
        expect(ErrorCode.INVALID_VALUE, "unknown indicator", () -> Rows.of(prepared.executeQuery()));
    }

    @EngineTest
    void aLoadsOwnChecksHaveTheirs(Db db) throws Exception {
        open(db);
        db.insert("psa.t", row(1, 1, "2024-01-01", "C"));
        expect(ErrorCode.MASS_DELETE, "would delete 1 of the 1", () -> db.run(LOAD));
        db.insert("src.t", row(1, "2"));
        expect(
                ErrorCode.TIMESTAMP_OUT_OF_ORDER,
                "ahead of at",
                () -> db.run("CALL dlproxy.LOAD(t, at => '2020-01-01')"));
    }

    @EngineTest
    void everyOtherErrorStaysTheDatabases(Db db) throws Exception {
        open(db);
        db.insert("src.t", row(1, "1"));
        String ours = "'" + ErrorCode.INVALID_KEY.raised("this only looks like ours.") + "'";
        String lookalike = db.is(Engine.DUCKDB) ? "SELECT error(" + ours + ")" : "SELECT CAST(" + ours + " AS int)";
        assertThat(failure(() -> db.rows(lookalike)))
                .isEqualTo(failure(() -> Rows.of(db.connect(db.realUrl()), lookalike)));
        assertThat(failure(() ->
                        Rows.of(db.connection().prepareStatement(lookalike).executeQuery())))
                .isEqualTo(failure(() -> Rows.of(
                        db.connect(db.realUrl()).prepareStatement(lookalike).executeQuery())));
        assertThat(failure(() -> db.rows("SELECT absent FROM LDA_DELTA(t)")))
                .contains("absent")
                .doesNotContain(" 22000 ");
    }

    private static String failure(ThrowingCallable work) {
        SQLException error = catchThrowableOfType(SQLException.class, work);
        return error.getClass() + " " + error.getSQLState() + " " + error.getErrorCode() + " " + error.getMessage();
    }

    @EngineTest(needs = Capability.STORED_PROCEDURES)
    void anExportStatesTheCodeInItsMessage(Db db) throws Exception {
        open(db);
        db.insert("src.t", row(1, "1"), row(1, "2"));
        assertThat(CommandLineTest.dlproxy("export", "--apply", "--url", db.url(), "t")
                        .err())
                .isEmpty();
        for (String sql : new String[] {"SELECT * FROM dlproxy.lda_delta_t", db.engine.callExported("load_t", "")}) {
            SQLException error = catchThrowableOfType(SQLException.class, () -> Rows.of(db.connect(db.realUrl()), sql));
            assertThat(error.getMessage()).as(sql).contains("Error code 72002.");
            assertThat(db.engine.dialect().errorTranslator().translate(error).getErrorCode())
                    .as(sql)
                    .isEqualTo(72002);
        }
    }

    /** An export of an earlier release states no code, and a server may speak another language. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DUCKDB     |       | 0     | Invalid Input Error: %s
            POSTGRESQL | 22P02 | 0     | ERROR: invalid input syntax for type integer: "%s"
            POSTGRESQL | 22P02 | 0     | FEHLER: ungültige Eingabesyntax für Typ integer: »%s«
            POSTGRESQL | 22P02 | 0     | ERREUR: syntaxe en entrée invalide pour le type integer : « %s »
            POSTGRESQL | 22000 | 0     | ERROR: %s%n  Where: SQL statement "SELECT 'dlproxy: another.'"
            SQLSERVER  | S0001 | 245   | Conversion failed when converting the nvarchar value '%s' to data type int.
            SQLSERVER  | S0001 | 245   | Fehler beim Konvertieren des nvarchar-Werts "%s" in den int-Datentyp.
            SQLSERVER  | S0001 | 50000 | %s
            """)
    void aMessageIsFoundWithAndWithoutItsCode(Engine engine, String state, int number, String wording) {
        String message = "src.t has a NULL key. Correct the row.";
        ErrorTranslator translator = engine.dialect().errorTranslator();
        String format = wording.replace("%n", "\n");
        SQLException earlier = new SQLException(format.formatted("dlproxy: " + message), state, number);
        expect(ErrorCode.UNSPECIFIED, message, () -> {
            throw translator.translate(earlier);
        });
        assertThat(ErrorTranslator.messageOf(earlier)).isEqualTo("dlproxy: " + message);
        SQLException present = new SQLException(format.formatted(ErrorCode.INVALID_KEY.raised(message)), state, number);
        expect(ErrorCode.INVALID_KEY, message, () -> {
            throw translator.translate(present);
        });
    }

    @Test
    void theManualListsEveryCode() throws Exception {
        assertThat(Pattern.compile("(?m)^\\| (7\\d{4}) \\| `(\\w{5})` \\|")
                        .matcher(Files.readString(Path.of("../docs/errors.md")))
                        .results()
                        .map(row -> row.group(1) + " " + row.group(2)))
                .containsExactlyElementsOf(Stream.of(ErrorCode.values())
                        .map(code -> code.number() + " " + code.sqlState())
                        .toList());
    }
}
