package io.dlproxy.runtime.session;

import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The search path, what some names meant and how those tables were defined, as the engine's probe gave them. */
record Fingerprint(List<TableName> names, Set<String> values) {
    static Fingerprint take(Dialect dialect, Connection connection, List<TableName> names) throws SQLException {
        try (PreparedStatement probe =
                connection.prepareStatement(dialect.fingerprints().probe(names))) {
            Set<String> values = new HashSet<>();
            for (boolean rows = probe.execute(); rows || probe.getUpdateCount() != -1; rows = probe.getMoreResults()) {
                if (rows) {
                    addAll(probe.getResultSet(), values);
                }
            }
            return new Fingerprint(names, values);
        }
    }

    private static void addAll(ResultSet rows, Set<String> values) throws SQLException {
        int columns = rows.getMetaData().getColumnCount();
        while (rows.next()) {
            for (int i = 1; i <= columns; i++) {
                values.add(rows.getString(i));
            }
        }
    }

    static Fingerprint union(Collection<Fingerprint> parts) {
        return new Fingerprint(
                parts.stream().flatMap(part -> part.names.stream()).distinct().toList(),
                parts.stream().flatMap(part -> part.values.stream()).collect(Collectors.toSet()));
    }

    /** Whether nothing has changed since. */
    boolean holds(Dialect dialect, Connection connection) throws SQLException {
        return equals(take(dialect, connection, names));
    }
}
