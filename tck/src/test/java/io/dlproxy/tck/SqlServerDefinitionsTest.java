package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.sqlserver.SqlServer;
import io.dlproxy.runtime.support.JdbcMetadata;
import io.dlproxy.tck.harness.Golden;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * What is asked of SQL Server's system views, and what is made of answers that Babelfish never gives. {@link
 * SqlServerTypesTest} has the same cases for a real server.
 */
class SqlServerDefinitionsTest {
    private static final TableName NAME = new TableName(null, "src", "t");
    private static final String OBJECTS = "sys.objects o";
    private static final String COLUMNS = "c.is_ansi_padded";
    private static final String DESCRIBED = "d.system_type_name";

    private final List<String> asked = new ArrayList<>();

    /** Reads the table from a server that answers the query which holds a key with those rows, and others with none. */
    private Table read(Map<String, String> answers) throws SQLException {
        try (Connection rows = DriverManager.getConnection("jdbc:duckdb:")) {
            Connection server = proxy(Connection.class, (connection, prepare, arguments) -> {
                String query = (String) arguments[0];
                asked.add(query);
                String answer = answers.entrySet().stream()
                        .filter(entry -> query.contains(entry.getKey()))
                        .map(entry -> "VALUES " + entry.getValue())
                        .findFirst()
                        .orElse("SELECT 1 WHERE false");
                return proxy(
                        PreparedStatement.class,
                        (statement, method, unused) -> method.getName().equals("executeQuery")
                                ? rows.createStatement().executeQuery(answer)
                                : null);
            });
            return JdbcMetadata.definitions(new SqlServer(), server).table(NAME).orElseThrow();
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static String listed(String name, String type, int length, boolean trims, boolean ofView) {
        return "('%s', '%s', %d, 0, 0, NULL, true, false, 0, false, 0, %b, %b)"
                .formatted(name, type, length, trims, ofView);
    }

    @Test
    void aViewHasTheTypesThatItsTablesHaveNow() throws Exception {
        Table view = read(Map.of(
                OBJECTS, "('src', 't')",
                COLUMNS, listed("v", "varchar", 3, false, true),
                DESCRIBED, "('v', 'varchar', 10, 0, 0, NULL, true)"));
        assertThat(view.columns()).map(column -> column.type().declaration()).containsExactly("varchar(10)");
        asked.add(new SqlServer().fingerprints().probe(List.of(NAME)));
        Golden.text("sqlserver/definitions.sql", String.join("\nGO\n", asked) + "\n");
    }

    @Test
    void aColumnThatTrimsBlanksCountsAsPaddedAndAVectorIsNoBinary() throws Exception {
        Table table = read(Map.of(
                OBJECTS,
                "('src', 't')",
                COLUMNS,
                String.join(
                        ", ",
                        listed("trimmed", "varchar", 10, true, false),
                        listed("kept", "varchar", 10, false, false),
                        listed("embedding", "vector", 16, false, false))));
        List<ColumnType> types = table.columns().stream().map(Column::type).toList();
        assertThat(types).map(ColumnType::isPadded).containsExactly(true, false, false);
        assertThat(types.get(2).kind()).isEqualTo(ColumnType.Kind.OTHER);
        assertThat(types.get(2).declaration()).isEqualTo("vector(2)");
    }
}
