package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.harness.Stepping;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The work on dlproxy's own tables grows with their rows, and not with the square of them. Plans tell, never the clock. */
class JournalGrowthTest {
    private static final int KEYS = 2000;

    private static final List<String> MONTH = List.of(
            "CALL dlproxy.LOAD(t)",
            "ANALYZE",
            "UPDATE src.t SET v = 1, changed = '2024-01-02'",
            "CALL dlproxy.LOAD(t)",
            "UPDATE src.t SET v = 2, changed = '2024-01-03' WHERE a < 20",
            "CALL dlproxy.LOAD(t)",
            "CALL dlproxy.LOAD(t)",
            "CALL dlproxy.UNDO_LOAD(t)",
            "CALL dlproxy.UNDO_LOAD(t)",
            "CALL dlproxy.ERASE(t, 1, 1, force => true)",
            "CALL dlproxy.LOAD_LANDING(t)",
            "CALL dlproxy.LOAD_PSA(t)",
            "CALL dlproxy.UNDO_LOAD(t)");

    private interface Explain {
        List<String> of(Connection real, String sql) throws SQLException;
    }

    /** The plans of the month's statements that use dlproxy's own tables. Wide rows make a nested loop look as cheap as a hash join. */
    private static String plans(Db db, Explain explain) throws Exception {
        db.run(
                "CREATE TABLE src.t (a int, b int, v int, changed #ts, wide varchar)",
                "INSERT INTO src.t SELECT n % 200, n, 0, '2024-01-01', repeat('x', 1800) FROM generate_series(1, "
                        + KEYS + ") AS g (n)");
        db.objects(
                "t: {key: [a, b], changes: {table: src.t, timestamp: changed}, landing: lda.t, psa: psa.t, evolve: true}");
        Connection real = db.connect(db.realUrl());
        List<String> plans = new ArrayList<>();
        Connection watched = Stepping.wrap(db, real, sql -> {
            if (sql.contains("\"dlproxy\".") && sql.matches("(?s)(INSERT|UPDATE|DELETE|CREATE TEMP).*")) {
                plans.addAll(explain.of(real, sql));
            }
        });
        db.run(watched, MONTH.toArray(String[]::new));
        return String.join("\n", plans);
    }

    @EngineTest(Engine.POSTGRESQL)
    void staleStatisticsMakeNoJoinTestEachPairOfRows(Db db) throws Exception {
        String plans = plans(db, (real, sql) -> {
            Savepoint before = real.setSavepoint();
            List<String> plan = Rows.of(real, "EXPLAIN ANALYZE " + sql);
            real.rollback(before);
            return plan;
        });
        assertThat(Pattern.compile("Rows Removed by Join Filter: (\\d+)")
                        .matcher(plans)
                        .results()
                        .map(found -> Long.parseLong(found.group(1))))
                .isNotEmpty()
                .allSatisfy(rows -> assertThat(rows).isLessThan(10L * KEYS));
    }

    /** DuckDB tests each pair of rows in an outer join whose condition has an OR. */
    @EngineTest(Engine.DUCKDB)
    void eachOuterJoinIsByHash(Db db) throws Exception {
        assertThat(plans(db, (real, sql) -> Rows.of(real, "EXPLAIN (FORMAT json) " + sql)))
                .containsPattern("\"LEFT\",\\s*\"Conditions\"")
                .doesNotContainPattern("\"LEFT\",\\s*\"Condition\"");
    }
}
