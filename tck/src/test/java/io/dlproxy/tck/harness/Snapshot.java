package io.dlproxy.tck.harness;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Every table of a database at one moment, dlproxy's own included.
 *
 * @param tables by {@code schema.table}, in lower case
 */
public record Snapshot(Map<String, Content> tables) {
    public static final String LOG = "dlproxy.load_log";

    /** A row maps columns to their text, and leaves out NULLs: so a further column alone makes it no other row. */
    public record Content(List<String> columns, List<Map<String, String>> rows) {
        public static Content of(Connection connection, String table) throws SQLException {
            try (Statement statement = connection.createStatement()) {
                ResultSet result = statement.executeQuery("SELECT * FROM " + table);
                List<String> columns = Rows.labels(result.getMetaData());
                List<Map<String, String>> rows = new ArrayList<>();
                while (result.next()) {
                    List<Object> values = Rows.values(result);
                    Map<String, String> row = new TreeMap<>();
                    for (int i = 0; i < columns.size(); i++) {
                        if (values.get(i) != null) {
                            row.put(columns.get(i), Rows.text(values.get(i)));
                        }
                    }
                    rows.add(row);
                }
                rows.sort(Comparator.comparing(Map::toString));
                return new Content(columns, rows);
            }
        }
    }

    public static Snapshot of(Connection connection) throws SQLException {
        Map<String, Content> tables = new TreeMap<>();
        for (String table : Rows.of(
                connection,
                "SELECT table_schema, table_name FROM information_schema.tables"
                        + " WHERE table_type = 'BASE TABLE' AND table_schema NOT IN ('pg_catalog', 'information_schema')")) {
            tables.put(
                    table.replace('|', '.').toLowerCase(Locale.ROOT),
                    Content.of(connection, '"' + table.replace("|", "\".\"") + '"'));
        }
        return new Snapshot(tables);
    }

    /** Without the tables whose name starts so. */
    public Snapshot without(String prefix) {
        Map<String, Content> rest = new TreeMap<>(tables);
        rest.keySet().removeIf(table -> table.startsWith(prefix));
        return new Snapshot(rest);
    }

    /** All rows, each after its table's name, but for the log and the format version that comes with it. */
    public List<String> data() {
        return without(LOG).without("dlproxy.format_version").rows().toList();
    }

    /** The rows that hold this text in any column, whatever its case. */
    public List<String> search(String text) {
        return rows().filter(row -> row.toLowerCase(Locale.ROOT).contains(text.toLowerCase(Locale.ROOT)))
                .toList();
    }

    private Stream<String> rows() {
        return tables.entrySet().stream()
                .flatMap(table -> table.getValue().rows.stream().map(row -> table.getKey() + " " + row));
    }
}
