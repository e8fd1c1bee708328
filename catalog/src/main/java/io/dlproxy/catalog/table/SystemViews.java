package io.dlproxy.catalog.table;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.MetadataQueries.Row;
import io.dlproxy.catalog.table.MetadataQueries.RowReader;
import java.sql.SQLException;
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
    protected final MetadataQueries queries;

    protected SystemViews(MetadataQueries queries) {
        this.queries = queries;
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
                        row.text(1),
                        row.text(2),
                        new TableName(table.name().database(), row.text(3), row.text(4)),
                        row.text(5)),
                parameters)) {
            keys.computeIfAbsent(part.constraint, unused -> new ForeignKey(part.target, new LinkedHashMap<>()))
                    .columns()
                    .put(part.targetColumn, part.column);
        }
        return List.copyOf(keys.values());
    }

    /** Reads rows of: schema, name, and whether it is a view. */
    protected static RowReader<Listed> listedIn(@Nullable String database) {
        return row -> new Listed(new TableName(database, row.text(1), row.text(2)), row.flag(3));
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
        return queries.currentDatabase();
    }

    @Override
    public final List<String> texts(String query) throws SQLException {
        return query(query, row -> Optional.ofNullable(row.textOrNull(1))).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    @Override
    public final void validate(String query) throws SQLException {
        queries.execute(query);
    }

    @Override
    public final OptionalDouble statistic(String query) throws SQLException {
        return query(query, row -> row.number(1)).stream()
                .mapToDouble(Double::doubleValue)
                .findFirst();
    }

    public final <T> List<T> query(String sql, RowReader<T> reader, @Nullable String... parameters)
            throws SQLException {
        return queries.query(sql, reader, parameters);
    }

    protected static IndexPart indexPart(Row row) throws SQLException {
        return new IndexPart(row.text(1), row.textOrNull(2), row.flag(3), row.flag(4), row.flag(5));
    }
}
