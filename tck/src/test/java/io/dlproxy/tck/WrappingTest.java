package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.sqlserver.jdbc.ISQLServerPreparedStatement;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import com.microsoft.sqlserver.jdbc.SQLServerDataTable;
import com.zaxxer.hikari.HikariDataSource;
import io.dlproxy.DataSource;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.util.List;

/** The driver over each real driver. */
class WrappingTest {
    private static final String MOVED = "SELECT id, category_name FROM PSA_JOINED_AS_OF(customer, ?) j WHERE id >= ?";

    @EngineTest
    void aParameterKeepsItsIndexHoweverOftenItIsUsed(Db db) throws Exception {
        Shop.open(db);
        assertThat(db.connection().nativeSQL(MOVED).replaceAll("[^?$]", "")).hasSizeGreaterThan(2);
        try (PreparedStatement statement = db.connection().prepareStatement(MOVED)) {
            assertThat(statement.getParameterMetaData().getParameterCount()).isEqualTo(2);
            statement.setInt(2, 2);
            statement.setTimestamp(1, Timestamp.valueOf("2024-01-15 00:00:00"));
            assertThat(Rows.of(statement.executeQuery())).containsExactly("2|one");
            statement.setString(1, "2024-03-01");
            assertThat(Rows.of(statement.executeQuery())).containsExactlyInAnyOrder("2|two", "3|two");
            assertThatThrownBy(() -> statement.setInt(3, 0))
                    .isInstanceOf(SQLException.class)
                    .hasMessageContaining("no parameter 3");
        }
        try (PreparedStatement batch = db.connection()
                .prepareStatement(
                        "INSERT INTO src.customer SELECT id + CAST(? AS int), category_name, 0 FROM PSA_JOINED_AS_OF(customer, ?) j WHERE id = ?")) {
            for (int month = 1; month <= 2; month++) {
                batch.setInt(1, 100 * month);
                batch.setObject(2, LocalDate.of(2024, month, 15));
                batch.setInt(3, 2);
                batch.addBatch();
            }
            assertThat(batch.executeBatch()).containsExactly(1, 1);
        }
        db.expect("SELECT id, name FROM src.customer WHERE id > 100", "102|one", "202|two");
    }

    @EngineTest
    void aStatementCanBeDescribedBeforeItRuns(Db db) throws Exception {
        Shop.open(db);
        try (PreparedStatement statement = db.connection().prepareStatement("SELECT * FROM LDA_DELTA(customer)")) {
            assertThat(Rows.labels(statement.getMetaData()))
                    .containsExactly("id", "name", "category_id", "change_data_indicator");
        }
    }

    @EngineTest(needs = Capability.MAX_ROWS)
    void aRowLimitCutsTheResultAndNoDefinition(Db db) throws Exception {
        Shop.open(db);
        try (Statement statement = db.connect(db.url()).createStatement()) {
            statement.setMaxRows(1);
            assertThat(Rows.of(statement.executeQuery("SELECT * FROM src.customer")))
                    .hasSize(1);
            assertThat(Rows.of(statement.executeQuery("SELECT * FROM LDA_DELTA(customer) ORDER BY id")))
                    .containsExactly("1|A|1|C");
        }
        if (db.is(Engine.SQLSERVER)) {
            db.run("SET ROWCOUNT 1");
            assertThat(db.labels("LDA_DELTA(customer)"))
                    .containsExactly("id", "name", "category_id", "change_data_indicator");
            db.expect("SELECT * FROM LDA_DELTA(customer) ORDER BY id", "1|A|1|C");
        }
    }

    @EngineTest
    void readingDefinitionsLeavesTheTransactionAlone(Db db) throws Exception {
        Shop.open(db);
        db.objects("customer: {source: src.customer, psa: psa.customer}", "lost: {psa: psa.nothing}");
        db.connection().setAutoCommit(false);
        db.run("DELETE FROM src.customer WHERE id = 4");
        db.refuses("SELECT * FROM PSA_CURRENT(lost)", "psa.nothing");
        db.expect("SELECT id FROM LDA_DELTA(customer)", "1", "3");
        db.connection().rollback();
        db.expect("SELECT id FROM LDA_DELTA(customer)", "1", "3", "4");
    }

    @EngineTest
    void oneDatabasesTablesAreNeverTakenForAnothers(Db db) throws Exception {
        Shop.open(db);
        String read = "SELECT * FROM PSA_CURRENT(category) ORDER BY 1";
        db.expect(read, "1|one|2024-01-01|C", "2|two|2024-01-01|C");
        String name = "dlproxy_other_" + System.nanoTime();
        Connection other = db.connect(db.url(db.database(name, "")));
        db.run(
                other,
                "CREATE SCHEMA psa",
                "CREATE TABLE psa.category (id int, " + Db.TECHNICAL + ")",
                "INSERT INTO psa.category VALUES (9, '2020-01-01', 'C')");
        assertThat(Rows.of(other, read)).containsExactly("9|2020-01-01|C");
        if (db.is(Engine.SQLSERVER)) {
            db.run("USE " + name);
            db.expect(read, "9|2020-01-01|C");
        }
    }

    @EngineTest(Engine.POSTGRESQL)
    void aNameFollowsTheSearchPath(Db db) throws Exception {
        db.objects("t: {key: [id], psa: t}");
        for (String schema : List.of("psa", "dw")) {
            db.run("CREATE TABLE " + schema + ".t AS SELECT '" + schema
                    + "'::text id, now() inscription_timestamp, 'C'::text change_data_indicator");
        }
        db.connection().setSchema("psa");
        db.connection().setAutoCommit(false);
        try (PreparedStatement tenant =
                db.connection().prepareStatement("SELECT set_config('search_path', 'dw', true)")) {
            db.expect("SELECT id FROM PSA_CURRENT(t)", "psa");
            tenant.execute();
            db.expect("SELECT id FROM PSA_CURRENT(t)", "dw");
        }
        db.connection().commit();
        db.expect("SELECT id FROM PSA_CURRENT(t)", "psa");
    }

    @EngineTest(Engine.DUCKDB)
    void editsFromElsewhereShowWithoutReconnectingAndAPreparedStatementKeepsItsCatalog(Db db) throws Exception {
        Shop.open(db);
        String count = "SELECT COUNT(*) FROM PSA_CURRENT(customer)";
        try (PreparedStatement prepared = db.connection().prepareStatement(count)) {
            Files.writeString(db.folder.resolve("dlproxy.yaml"), "objects: {customer: {psa: psa.category}}");
            db.run(db.connect(db.realUrl()), "ALTER TABLE psa.category ADD added int");
            Thread.sleep(10_000);
            db.expect(count, "2");
            assertThat(db.labels("PSA_CURRENT(customer)")).contains("added");
            assertThat(Rows.of(prepared.executeQuery())).containsExactly("3");
        }
    }

    @EngineTest
    void nothingRawEscapes(Db db) throws Exception {
        Shop.open(db);
        Connection connection = db.connection();
        try (Statement statement = connection.createStatement()) {
            assertThat(statement.executeQuery("SELECT 1").getStatement()).isSameAs(statement);
            assertThat(statement.getConnection()).isSameAs(connection).isSameAs(connection.unwrap(Connection.class));
        }
        assertThat(connection.getMetaData().getConnection()).isSameAs(connection);
        Statement behind = connection.getMetaData().getSchemas().getStatement();
        assertThat(behind == null ? connection : behind.getConnection()).isSameAs(connection);
        assertThat(connection.getMetaData().getURL() + connection).doesNotContainIgnoringCase("password");
        Class<?> vendor = db.connect(db.realUrl()).getClass();
        assertThat(connection.isWrapperFor(vendor)).isTrue();
        assertThat(connection.unwrap(vendor)).isExactlyInstanceOf(vendor);
    }

    @EngineTest
    void aPoolKeepsItsConnectionThroughOurErrors(Db db) throws Exception {
        Shop.open(db);
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setDataSource(new DataSource(db.url()));
            pool.setMaximumPoolSize(1);
            try (Connection connection = pool.getConnection()) {
                assertThatThrownBy(() -> Rows.of(connection, "SELECT * FROM PSA_CURRENT(nothing)"))
                        .isInstanceOf(SQLException.class);
                assertThat(Rows.of(connection, MOVED, "2024-01-15", 2)).containsExactly("2|one");
            }
        }
    }

    @EngineTest(Engine.SQLSERVER)
    void bulkCopyAndTableValuedParametersWorkUnderAPool(Db db) throws Exception {
        Shop.open(db);
        db.run(
                "CREATE TABLE dw.copy (id int, name #text)",
                "IF TYPE_ID('dbo.ids') IS NULL CREATE TYPE dbo.ids AS TABLE (id int)");
        SQLServerDataTable ids = new SQLServerDataTable();
        ids.addColumnMetadata("id", Types.INTEGER);
        ids.addRow(2);
        try (HikariDataSource pool = new HikariDataSource();
                Statement reader = db.connection().createStatement()) {
            pool.setJdbcUrl(db.url().replace("jdbc:dlproxy:sqlserver:", "jdbc:sqlserver:dlproxy:"));
            pool.setMaximumPoolSize(1);
            try (Connection connection = pool.getConnection();
                    SQLServerBulkCopy copy = new SQLServerBulkCopy(connection.unwrap(SQLServerConnection.class));
                    PreparedStatement joined = connection.prepareStatement(
                            "SELECT category_name FROM PSA_JOINED_AS_OF(customer, ?) j JOIN ? t ON t.id = j.id")) {
                copy.setDestinationTableName("dw.copy");
                copy.writeToServer(reader.executeQuery("SELECT id, name FROM PSA_CURRENT(customer)"));
                joined.setString(1, "2024-01-15");
                joined.unwrap(ISQLServerPreparedStatement.class).setStructured(2, "dbo.ids", ids);
                assertThat(Rows.of(joined.executeQuery())).containsExactly("one");
            }
        }
        db.expect("SELECT * FROM dw.copy", "1|a", "2|b", "3|c");
    }
}
