package io.dlproxy.catalog.table;

import io.dlproxy.catalog.TableName;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Definitions that are read from an engine's system views. An engine supplies the queries and names its types. */
public abstract class SystemViews implements Definitions {
    private final Connection connection;

    protected SystemViews(Connection connection) {
        this.connection = connection;
    }

    /** Reads one row of a result. */
    @FunctionalInterface
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** One column of an index, or with a null {@code column} an expression; an index's parts come in order. */
    public record IndexPart(String index, @Nullable String column, boolean unique, boolean primary, boolean seekable) {}

    /** The foreign keys of a table, from rows of: constraint, column, and the target's schema, table and column. */
    protected final List<ForeignKey> readForeignKeys(Table table, String sql, @Nullable String... parameters)
            throws SQLException {
        record Part(String constraint, String column, TableName target, String targetColumn) {}
        Map<String, ForeignKey> keys = new LinkedHashMap<>();
        for (Part part : query(
                sql,
                row -> new Part(
                        row.getString(1),
                        row.getString(2),
                        new TableName(table.name().database(), row.getString(3), row.getString(4)),
                        row.getString(5)),
                parameters)) {
            keys.computeIfAbsent(part.constraint, unused -> new ForeignKey(part.target, new LinkedHashMap<>()))
                    .columns()
                    .put(part.targetColumn, part.column);
        }
        return List.copyOf(keys.values());
    }

    /** Reads rows of: schema, name, and whether it is a view. */
    protected static Row<Listed> listedIn(@Nullable String database) {
        return row -> new Listed(new TableName(database, row.getString(1), row.getString(2)), row.getBoolean(3));
    }

    /** The tables and views that match the name but for case, the one that the database would pick first. */
    protected abstract List<TableName> candidates(TableName name) throws SQLException;

    protected abstract boolean isView(TableName table) throws SQLException;

    protected abstract List<Column> columns(TableName table) throws SQLException;

    protected abstract List<IndexPart> indexParts(TableName table, List<Column> columns) throws SQLException;

    @Override
    public final Optional<Table> table(TableName name) throws SQLException {
        Optional<TableName> found = candidates(name).stream()
                .min(Comparator.comparing((TableName table) ->
                                name.schema() != null && !name.schema().equals(table.schema()))
                        .thenComparing(table -> !name.name().equals(table.name())));
        if (found.isEmpty()) {
            return Optional.empty();
        }
        List<Column> columns = columns(found.get());
        Map<String, List<IndexPart>> parts = indexParts(found.get(), columns).stream()
                .collect(Collectors.groupingBy(IndexPart::index, LinkedHashMap::new, Collectors.toList()));
        List<Index> indexes =
                parts.values().stream().map(index -> index(index, columns)).toList();
        boolean view = indexes.stream().noneMatch(Index::seekable) && isView(found.get());
        return Optional.of(new Table(found.get(), columns, indexes, view));
    }

    private static Index index(List<IndexPart> parts, List<Column> columns) {
        List<Column> leading = parts.stream()
                .map(part -> columns.stream()
                        .filter(column -> column.name().equals(part.column()))
                        .findFirst())
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
        IndexPart first = parts.get(0);
        return new Index(leading, first.unique && leading.size() == parts.size(), first.primary, first.seekable);
    }

    @Override
    public final String currentDatabase() throws SQLException {
        return connection.getCatalog();
    }

    @Override
    public final List<String> texts(String query) throws SQLException {
        return query(query, row -> row.getString(1));
    }

    @Override
    public final OptionalDouble statistic(String query) throws SQLException {
        return query(query, row -> row.getDouble(1)).stream()
                .mapToDouble(Double::doubleValue)
                .findFirst();
    }

    public final <T> List<T> query(String sql, Row<T> reader, @Nullable String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                bind(statement, i + 1, parameters[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                List<T> all = new ArrayList<>();
                while (rows.next()) {
                    all.add(reader.read(rows));
                }
                return all;
            }
        }
    }

    protected void bind(PreparedStatement statement, int index, @Nullable String name) throws SQLException {
        statement.setString(index, name);
    }

    protected static IndexPart indexPart(ResultSet row) throws SQLException {
        return new IndexPart(
                row.getString(1), row.getString(2), row.getBoolean(3), row.getBoolean(4), row.getBoolean(5));
    }
}
