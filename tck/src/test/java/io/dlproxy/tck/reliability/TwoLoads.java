package io.dlproxy.tck.reliability;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.harness.Snapshot;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** An object with a landing table and a warehouse table, that has been loaded twice. Its source has drifted since. */
record TwoLoads(Db db, Connection watcher) implements Fixture {
    private static final List<String> COLUMNS = List.of("lda|id|int", "lda|v|int", "psa|id|int", "psa|v|int");

    static final List<String> EVOLVED = state(
            List.of("lda|id|int", "lda|v|bigint", "lda|w|int", "psa|id|int", "psa|v|bigint", "psa|w|int"),
            "psa|1|10 psa|2|20 psa|2|21 psa|1|5000000000 lda|1|5000000000 dw|1|0 dw|2|0",
            "LOAD|done|2|0|0 LOAD|done|0|1|0 LOAD|done|0|1|0");

    static final List<String> UNDONE = state(
            COLUMNS,
            "psa|1|10 psa|2|20 lda|1|10 lda|2|20 dw|1|0 dw|2|0",
            "LOAD|done|2|0|0 LOAD|undone|0|1|0 UNDO_LOAD|done|0|0|1");

    static final List<String> ERASED =
            state(COLUMNS, "psa|1|10 dw|1|0", "LOAD|done|2|0|0 LOAD|done|0|1|0 ERASE|done|0|0|4");

    private static List<String> state(List<String> columns, String rows, String log) {
        return Stream.concat(columns.stream(), Stream.of((rows + " " + log).split(" ")))
                .sorted()
                .toList();
    }

    static TwoLoads open(Db db) throws Exception {
        db.objects("t: {key: [id], source: src.t, landing: lda.t, psa: psa.t, evolve: true,"
                + " warehouse: {table: dw.t, deletedFlag: v}}");
        TwoLoads fixture = new TwoLoads(db, db.connect(db.realUrl()));
        fixture.reset();
        return fixture;
    }

    @Override
    public void reset() throws SQLException {
        for (String table :
                Snapshot.of(watcher).without("dlproxy.format_version").tables().keySet()) {
            db.run((table.equals(Snapshot.LOG) ? "DELETE FROM " : "DROP TABLE ") + table);
        }
        db.run(
                "CREATE TABLE src.t (id int, v int); CREATE TABLE dw.t (id int, v int)",
                "INSERT INTO src.t VALUES (1, 10), (2, 20); INSERT INTO dw.t VALUES (1, 0), (2, 0)",
                "CALL dlproxy.LOAD(t)",
                "UPDATE src.t SET v = 21 WHERE id = 2",
                "CALL dlproxy.LOAD(t)",
                "DROP TABLE src.t; CREATE TABLE src.t (id int, v bigint, w int)",
                "INSERT INTO src.t VALUES (1, 5000000000, 1), (2, 21, NULL)");
    }

    /** The business columns' types, the rows, and the log but for failures. */
    @Override
    public List<String> state() throws SQLException {
        List<String> state = new ArrayList<>();
        for (String query : List.of(
                "SELECT table_schema, column_name, REPLACE(data_type, 'integer', 'int') FROM information_schema.columns"
                        + " WHERE table_schema IN ('lda', 'psa') AND column_name IN ('id', 'v', 'w')",
                "SELECT 'psa', id, v FROM psa.t UNION ALL SELECT 'lda', id, v FROM lda.t UNION ALL SELECT 'dw', id, v FROM dw.t",
                "SELECT \"procedure\", status, new_rows, changed_rows, deleted_rows FROM dlproxy.load_log WHERE status <> 'failed'")) {
            state.addAll(Rows.of(watcher, query));
        }
        Collections.sort(state);
        return state;
    }
}
