package io.dlproxy.runtime.transfer;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.step.Step;
import io.dlproxy.runtime.execute.Cancellation;
import io.dlproxy.runtime.execute.SqlExecutor;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** The key columns of a source on another server. */
record RemoteKeys(SqlExecutor server, Table table, List<Column> key) {
    /** Finds the source's table, and refuses it if the login may not see all of its keys. */
    static RemoteKeys open(Connection connection, Step.TransferKeys step, Catalog catalog, Cancellation cancellation)
            throws SQLException {
        DataObject object = step.warehouse().object();
        RemoteServer.setNetworkTimeout(connection, cancellation.secondsLeft());
        String product = connection.getMetaData().getDatabaseProductName();
        Dialect dialect = Dialect.of(product)
                .orElseThrow(() -> object.refuse(
                        "its source is on " + product + ". Name one on SQL Server, PostgreSQL or DuckDB."));
        Definitions definitions = JdbcMetadata.definitions(dialect, connection);
        Table table = new Binder(catalog, definitions)
                .table(object::refuse, step.source().table(), "source")
                .where(step.source().where());
        List<Column> key = Binder.sourceKey(object, step.warehouse().keyNames(), table);
        SqlExecutor server = new SqlExecutor(connection, dialect, cancellation);
        connection.setAutoCommit(false); // PostgreSQL streams only then
        for (String query : dialect.preconditions(definitions).queries(List.of(new Use(table, Access.READ, key)))) {
            server.check(query);
        }
        return new RemoteKeys(server, table, key);
    }

    String query() {
        return "SELECT " + key.stream().map(this::name).collect(joining(", ")) + " FROM " + rows();
    }

    /** A source's key as it came, and as a warehouse may have stored it: without padding, and a UUID in either case. */
    Set<List<Object>> spellings(List<Object> parts) {
        Set<List<Object>> spellings = new LinkedHashSet<>(List.of(parts));
        for (boolean upper : List.of(true, false)) {
            spellings.add(IntStream.range(0, parts.size())
                    .mapToObj(i -> {
                        ColumnType type = key.get(i).type();
                        if (parts.get(i) instanceof String text && type.kind() == Kind.UUID) {
                            return upper ? text.toUpperCase(Locale.ROOT) : Names.fold(text);
                        }
                        return parts.get(i) instanceof String text && type.isPadded()
                                ? text.stripTrailing()
                                : parts.get(i);
                    })
                    .toList());
        }
        return spellings;
    }

    /** The keys that the source does not have under its own collation either. */
    List<List<Object>> absentOf(List<List<Object>> keys, List<Column> warehouseKey) throws SQLException {
        boolean alike = IntStream.range(0, key.size())
                .allMatch(i ->
                        key.get(i).type().kind() == warehouseKey.get(i).type().kind());
        if (!alike || key.stream().allMatch(column -> column.type().collation() == null)) {
            return keys;
        }
        List<String> names = new ArrayList<>();
        List<String> terms = new ArrayList<>();
        for (Column column : key) {
            String name = "key_" + names.size();
            String collation = column.type().collation();
            names.add(name);
            terms.add("s." + name(column) + " = "
                    + switch (column.type().kind()) {
                        case TEXT -> "k." + name + (collation == null ? "" : " COLLATE " + collation);
                        case BINARY -> "k." + name;
                        default -> "CAST(k." + name + " AS " + column.type().declaration() + ")";
                    });
        }
        String sql = "SELECT k.place FROM (VALUES " + ValuesList.of(keys, Integer::toString) + ") AS k (place, "
                + String.join(", ", names) + ")" + " WHERE NOT EXISTS (SELECT 1 FROM " + rows() + " WHERE "
                + String.join(" AND ", terms) + ")";
        try (PreparedStatement statement = ValuesList.prepare(server, sql, keys);
                ResultSet places = statement.executeQuery()) {
            List<List<Object>> unknown = new ArrayList<>();
            while (places.next()) {
                unknown.add(keys.get(places.getInt(1)));
            }
            return unknown;
        }
    }

    private String rows() {
        return table.rows(server.dialect().syntax()::quote, "") + " AS s";
    }

    private String name(Column column) {
        return server.dialect().syntax().quote(column.name());
    }
}
