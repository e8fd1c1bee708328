package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

class BrowsingTest {
    private static List<String> values(ResultSet rows, String... labels) throws SQLException {
        List<String> all = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                List<String> row = new ArrayList<>();
                for (String label : labels) {
                    row.add(rows.getString(label));
                }
                all.add(Rows.line(row));
            }
        }
        return all;
    }

    @EngineTest
    void theSchemaAndItsViewsStandAmongTheRealOnesInTheirOrder(Db db) throws Exception {
        Shop.open(db);
        db.schema("before");
        db.run("CREATE VIEW before.v AS SELECT 1 AS a", "CREATE VIEW src.v AS SELECT 1 AS a");
        DatabaseMetaData ours = db.connection().getMetaData();
        DatabaseMetaData real = db.connect(db.realUrl()).getMetaData();
        String database = db.connection().getCatalog();
        assertThat(values(ours.getSchemas(), "TABLE_SCHEM"))
                .containsSubsequence("before", "dlproxy", "dw")
                .containsOnlyOnce("dlproxy");
        assertThat(values(ours.getTables(database, null, "%", new String[] {"VIEW"}), "TABLE_SCHEM", "TABLE_NAME"))
                .containsSubsequence(
                        "before|v",
                        "dlproxy|lda_delta_customer",
                        "dlproxy|psa_current_category",
                        "dlproxy|psa_current_customer",
                        "dlproxy|psa_history_category",
                        "dlproxy|psa_history_customer",
                        "dlproxy|psa_joined_customer",
                        "src|v");
        if (!db.isBabelfish()) { // which does not sort by type
            assertThat(values(ours.getTables(database, null, "%", new String[] {"TABLE", "VIEW"}), "TABLE_TYPE"))
                    .isSorted();
        }
        List<String> all = Rows.of(ours.getTables(database, null, "%", null));
        assertThat(all)
                .filteredOn(row -> !row.contains("|dlproxy|"))
                .isEqualTo(Rows.of(real.getTables(database, null, "%", null)));
        assertThat(Rows.labels(ours.getColumns(database, "dlproxy", "%", "%").getMetaData()))
                .isEqualTo(
                        Rows.labels(real.getColumns(database, "psa", "%", "%").getMetaData()));
        assertThat(values(ours.getTables(null, "DLPROXY", "lda%", null), "TABLE_CAT", "TABLE_TYPE", "REMARKS"))
                .containsExactly(database + "|VIEW|LDA_DELTA(customer): what the source changes against the PSA");
    }

    @EngineTest
    void patternsAndEscapesAreHonoured(Db db) throws Exception {
        db.psa("t", "id", "id int NOT NULL");
        db.objects("a_b: {psa: psa.t}", "axb: {psa: psa.t}", "lost: {psa: psa.nowhere}", "wrong: {pas: psa.t}");
        DatabaseMetaData meta = db.connection().getMetaData();
        assertThat(values(meta.getTables(null, "dl%", "psa_current_a_b", null), "TABLE_NAME"))
                .containsExactly("psa_current_a_b", "psa_current_axb");
        assertThat(values(meta.getTables(null, "dlprox_", "%current%a\\_b", null), "TABLE_NAME"))
                .containsExactly("psa_current_a_b");
        assertThat(values(meta.getTables(null, "dlproxy", "%", new String[] {"TABLE"}), "TABLE_NAME"))
                .isEmpty();
        assertThat(values(meta.getTables(null, "psa", "psa%", null), "TABLE_NAME"))
                .isEmpty();
        assertThat(values(meta.getColumns(null, "dlproxy", "psa_current%", "i_"), "TABLE_NAME", "ORDINAL_POSITION"))
                .containsExactly("psa_current_a_b|1", "psa_current_axb|1");
        db.catalog("objects: [");
        assertThat(values(db.connection().getMetaData().getTables(null, null, "t", null), "TABLE_SCHEM"))
                .containsExactly("psa");
        assertThatThrownBy(() -> db.connection().getMetaData().getTables(null, "dlproxy", "%", null))
                .hasMessageContaining("not valid YAML");
    }

    @EngineTest
    void columnsAreThoseThatTheViewsGive(Db db) throws Exception {
        String technical = ", source_timestamp #ts NOT NULL, audit_trail_id int NOT NULL, checksum #hash";
        db.psa("t", "id", "id int NOT NULL, name #text, price decimal(9,2) NOT NULL, n int, c_id int" + technical);
        db.psa("c", "id", "id int NOT NULL, label #text NOT NULL");
        String source = "(id int, name #text, price decimal(9,2), n bigint, c_id int";
        db.run(
                "CREATE TABLE src.t " + source + ")",
                "CREATE TABLE src.f " + source + ", changed #ts)",
                "CREATE TABLE dw.t (id int)");
        db.objects(
                "t: {source: src.t, psa: psa.t, warehouse: dw.t, references: {c: {columns: [c_id]}}}",
                "c: {psa: psa.c}",
                "f: {psa: psa.t, changes: {table: src.f, timestamp: changed}}");
        DatabaseMetaData meta = db.connection().getMetaData();
        List<String> views = values(meta.getTables(null, "dlproxy", null, null), "TABLE_NAME");
        assertThat(views).hasSize(10);
        for (String view : views) {
            List<String> given = new ArrayList<>();
            try (Statement statement = db.connection().createStatement()) {
                ResultSetMetaData columns =
                        statement.executeQuery("SELECT * FROM dlproxy." + view).getMetaData();
                for (int i = 1; i <= columns.getColumnCount(); i++) {
                    given.add(Rows.line(List.of(
                            i, columns.getColumnLabel(i), columns.getColumnType(i), columns.getColumnTypeName(i))));
                }
            }
            assertThat(values(
                            meta.getColumns(null, "dlproxy", view, null),
                            "ORDINAL_POSITION",
                            "COLUMN_NAME",
                            "DATA_TYPE",
                            "TYPE_NAME"))
                    .as(view)
                    .isEqualTo(given.stream()
                            .map(column -> db.isBabelfish() ? column.replace("c_label|12|", "c_label|-9|n") : column)
                            .toList()); // it types a CASE as varchar
        }
        assertThat(values(
                        meta.getColumns(null, "dlproxy", "%\\_t", "price"),
                        "TABLE_NAME",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "IS_NULLABLE"))
                .containsExactly(
                        "lda_delta_t|9|2|YES", "psa_current_t|9|2|NO", "psa_history_t|9|2|NO", "psa_joined_t|9|2|NO");
        assertThat(values(meta.getColumns(null, "dlproxy", "psa_joined_t", null), "COLUMN_NAME", "NULLABLE"))
                .contains("id|0", "c_label|1", "audit_trail_id|1");
        assertThat(values(meta.getPrimaryKeys(null, "dlproxy", "psa_history_t"), "KEY_SEQ", "COLUMN_NAME"))
                .map(key -> key.toLowerCase(Locale.ROOT))
                .containsExactly("1|id", "2|timeline_from");
        String[] link = {"PKTABLE_NAME", "PKCOLUMN_NAME", "FKTABLE_NAME", "FKCOLUMN_NAME"};
        assertThat(values(meta.getImportedKeys(null, "dlproxy", "psa_current_t"), link))
                .containsExactly("psa_current_c|id|psa_current_t|c_id")
                .isEqualTo(values(meta.getExportedKeys(null, "dlproxy", "psa_current_c"), link));
    }

    @EngineTest
    void functionsAndProceduresAreListed(Db db) throws Exception {
        Shop.open(db);
        DatabaseMetaData meta = db.connection().getMetaData();
        assertThat(values(meta.getFunctions(null, "dlproxy", "%as\\_of"), "FUNCTION_NAME", "FUNCTION_TYPE"))
                .containsExactly("psa_as_of|2", "psa_joined_as_of|2");
        assertThat(values(
                        meta.getFunctionColumns(null, "dlproxy", "psa_as_of", "%"),
                        "COLUMN_NAME",
                        "DATA_TYPE",
                        "IS_NULLABLE"))
                .endsWith("at|93|NO", "known_at|93|YES");
        assertThat(values(meta.getProcedures(null, "dlproxy", "%"), "PROCEDURE_NAME"))
                .containsExactly(
                        "archive_deleted",
                        "erase",
                        "load",
                        "load_landing",
                        "load_psa",
                        "mark_deleted",
                        "normalize",
                        "undo_load");
        assertThat(values(
                        meta.getProcedureColumns(null, "dlproxy", "mark_deleted", null), "COLUMN_NAME", "COLUMN_TYPE"))
                .startsWith("object|1", "force|1", "OBJECT|3");
    }

    @EngineTest
    void aRealObjectWinsAndWithoutObjectsNothingIsAdded(Db db) throws Exception {
        assertThat(values(db.connection().getMetaData().getSchemas(), "TABLE_SCHEM"))
                .doesNotContain("dlproxy");
        db.psa("t", "id", "id int NOT NULL");
        db.schema("dlproxy");
        db.run("CREATE TABLE dlproxy.psa_current_t (mine int)");
        DatabaseMetaData meta = db.connection().getMetaData();
        assertThat(values(meta.getSchemas(), "TABLE_SCHEM")).containsOnlyOnce("dlproxy");
        assertThat(values(meta.getTables(null, "dlproxy", "%", null), "TABLE_NAME", "TABLE_TYPE"))
                .containsExactly("psa_current_t|TABLE", "psa_history_t|VIEW");
        assertThat(values(meta.getColumns(null, "dlproxy", "psa_current_t", "%"), "COLUMN_NAME"))
                .containsExactly("mine");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aResultScrollsWhereTheDriversOwnDoes(Db db) throws Exception {
        Shop.open(db);
        List<String> names = values(db.connection().getMetaData().getSchemas(), "TABLE_SCHEM");
        ResultSet rows = db.connection().getMetaData().getSchemas();
        assertThat(rows.last() && rows.isLast()).isTrue();
        List<String> backwards = new ArrayList<>();
        do {
            backwards.add(0, rows.getString(1));
        } while (rows.previous());
        assertThat(backwards).isEqualTo(names);
    }
}
