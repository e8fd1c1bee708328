package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.harness.Stepping;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The driver makes a procedure's row itself, and that must act like the result of a query. */
class CountsResultTest {
    private static final String CALL = "CALL dlproxy.LOAD(customer)";

    @EngineTest
    void nothingIsSentAfterTheCommit(Db db) throws Exception {
        Shop.open(db);
        List<String> sent = new ArrayList<>();
        try (Statement statement =
                Stepping.wrap(db, db.connect(db.realUrl()), sent::add).createStatement()) {
            assertThat(Rows.of(statement.executeQuery(CALL))).containsExactly("customer|1|1|1");
        }
        assertThat(sent).last().isEqualTo("COMMIT");
    }

    @EngineTest
    void itIsTheOnlyResultOfItsStatement(Db db) throws Exception {
        Shop.open(db);
        try (Statement statement = db.connection().createStatement()) {
            ResultSet earlier = statement.executeQuery("SELECT 1");
            assertThat(statement.execute(CALL)).isTrue();
            assertThat(earlier.isClosed()).isTrue();
            ResultSet counts = statement.getResultSet();
            assertThat(counts.getStatement()).isSameAs(statement);
            assertThat(statement.getUpdateCount()).isEqualTo(-1);
            assertThat(statement.getMoreResults()).isFalse();
            assertThat(counts.isClosed()).isTrue();
            assertThat(statement.getResultSet()).isNull();
            assertThat(statement.getLargeUpdateCount()).isEqualTo(-1);

            counts = statement.executeQuery(CALL);
            assertThat(statement.execute("SELECT 7")).isTrue();
            assertThat(counts.isClosed()).isTrue();
            assertThat(Rows.of(statement.getResultSet())).containsExactly("7");
        }
    }

    @EngineTest
    void itClosesWithItsStatementAndTheReverseOnRequest(Db db) throws Exception {
        Shop.open(db);
        PreparedStatement call = db.connection().prepareStatement(CALL);
        ResultSet counts = call.executeQuery();
        call.close();
        assertThat(counts.isClosed()).isTrue();
        assertThatThrownBy(counts::next).isInstanceOf(SQLException.class);

        call = db.connection().prepareStatement(CALL);
        call.closeOnCompletion();
        call.executeQuery().close();
        assertThat(call.isClosed()).isTrue();
    }

    @EngineTest(Engine.DUCKDB)
    void itHasTypesLabelsAndACursor(Db db) throws Exception {
        Shop.open(db);
        try (Statement statement = db.connection().createStatement();
                ResultSet counts = statement.executeQuery(CALL)) {
            ResultSetMetaData columns = counts.getMetaData();
            assertThat(Rows.labels(columns))
                    .map(label -> label.toUpperCase(Locale.ROOT))
                    .containsExactly("OBJECT", "NEW_ROWS", "CHANGED_ROWS", "DELETED_ROWS");
            assertThat(List.of(columns.getColumnType(1), columns.getColumnType(2)))
                    .containsExactly(Types.VARCHAR, Types.BIGINT);
            assertThatThrownBy(() -> counts.getString(1)).hasMessageContaining("Call next");
            assertThat(counts.next()).isTrue();
            assertThat(counts.getInt("new_rows")).isEqualTo(1);
            assertThat(counts.getObject(2)).isEqualTo(1L);
            assertThat(counts.getObject(3, Integer.class)).isEqualTo(1);
            assertThat(counts.getBigDecimal(4)).isOne();
            assertThat(counts.wasNull()).isFalse();
            assertThatThrownBy(() -> counts.getLong(5)).hasMessageContaining("no column 5");
            assertThatThrownBy(() -> counts.getLong("rows")).hasMessageContaining("no column 'rows'");
            assertThatThrownBy(() -> counts.updateLong(2, 0)).isInstanceOf(SQLException.class);
            assertThat(counts.next()).isFalse();
            assertThat(counts.previous()).isTrue();
            assertThat(counts.getString("object")).isEqualTo("customer");
        }
    }
}
