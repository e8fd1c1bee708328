package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ForeignKey;
import io.dlproxy.catalog.table.MetadataQueries;
import io.dlproxy.catalog.table.SystemViews;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class DuckDbMetadata extends SystemViews {
    /** Whether an entry is where a name with database $2 and schema $3 points. In {@code a.b}, a may be a database. */
    private static final String IN_PLACE = """
            CASE WHEN $2 IS NOT NULL THEN lower(database_name) = lower($2) AND lower(schema_name) = lower(coalesce($3, 'main'))
                 WHEN $3 IS NOT NULL THEN (database_name = current_database() AND lower(schema_name) = lower($3))
                                       OR (lower(database_name) = lower($3) AND schema_name = 'main')
                 ELSE in_search_path(database_name, schema_name) END""";

    private static final String TABLES = """
            SELECT database_name, schema_name, table_name
            FROM (SELECT database_name, schema_name, table_name FROM duckdb_tables()
                  UNION ALL SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal)
            WHERE lower(table_name) = lower($1) AND %s
            ORDER BY database_name <> 'temp', database_name <> current_database(), schema_name <> current_schema()""".formatted(IN_PLACE);

    private static final String MACROS =
            "SELECT 1 FROM duckdb_functions() WHERE NOT internal AND lower(function_name) = lower($1) AND " + IN_PLACE;

    private static final String DEFINITION =
            "SELECT sql FROM duckdb_tables() WHERE database_name = ? AND schema_name = ? AND table_name = ?";

    private static final String CONSTRAINTS = """
            SELECT constraint_index, unnest(constraint_column_names), true, constraint_type = 'PRIMARY KEY', true
            FROM duckdb_constraints()
            WHERE database_name = ? AND schema_name = ? AND table_name = ? AND constraint_type IN ('PRIMARY KEY', 'UNIQUE')""";

    private static final String KEYED = """
            SELECT schema_name, table_name
            FROM duckdb_constraints()
            WHERE database_name = current_database() AND constraint_type = 'PRIMARY KEY'
              AND list_contains([lower(name) FOR name IN constraint_column_names], lower(?))
            ORDER BY 1, 2""";

    private static final String LISTED = """
        SELECT table_schema, table_name, table_type = 'VIEW' FROM information_schema.tables
        WHERE lower(table_catalog) = lower(coalesce(CAST(? AS VARCHAR), current_database())) ORDER BY 1, 2""";

    /** A foreign key never leaves its schema. */
    private static final String FOREIGN_KEYS = """
        SELECT constraint_index, unnest(constraint_column_names), schema_name, referenced_table, unnest(referenced_column_names)
        FROM duckdb_constraints()
        WHERE database_name = ? AND schema_name = ? AND table_name = ? AND constraint_type = 'FOREIGN KEY'
        ORDER BY constraint_index""";

    DuckDbMetadata(MetadataQueries queries) {
        super(queries);
    }

    @Override
    protected List<TableName> candidates(TableName name) throws SQLException {
        return query(
                TABLES,
                row -> new TableName(row.text(1), row.text(2), row.text(3)),
                name.name(),
                name.database(),
                name.schema());
    }

    @Override
    public boolean exists(TableName name) throws SQLException {
        return !candidates(name).isEmpty()
                || !query(MACROS, row -> true, name.name(), name.database(), name.schema())
                        .isEmpty();
    }

    @Override
    public List<String> searchPath() throws SQLException {
        return texts("SELECT unnest(current_schemas(true))");
    }

    @Override
    public List<TableName> tablesKeyedBy(String column) throws SQLException {
        return query(KEYED, row -> new TableName(null, row.text(1), row.text(2)), column);
    }

    @Override
    public List<Listed> tables(@Nullable String database) throws SQLException {
        return query(LISTED, listedIn(database), database);
    }

    @Override
    public List<ForeignKey> foreignKeys(Table table) throws SQLException {
        TableName name = table.name();
        return readForeignKeys(table, FOREIGN_KEYS, name.database(), name.schema(), name.name());
    }

    @Override
    protected List<Column> columns(TableName table) throws SQLException {
        return DuckDbColumns.read(this, table);
    }

    Optional<String> definition(TableName table) throws SQLException {
        return query(DEFINITION, row -> row.text(1), table.database(), table.schema(), table.name()).stream()
                .findFirst();
    }

    /** DuckDB's unique constraints compare bytes, so a column with a collation may still hold equal keys. */
    @Override
    protected List<IndexPart> indexParts(TableName table, List<Column> columns) throws SQLException {
        List<IndexPart> parts =
                query(CONSTRAINTS, SystemViews::indexPart, table.database(), table.schema(), table.name());
        Set<String> collated = new HashSet<>();
        for (IndexPart part : parts) {
            if (columns.stream()
                    .anyMatch(column ->
                            column.name().equals(part.column()) && column.type().collation() != null)) {
                collated.add(part.index());
            }
        }
        return parts.stream()
                .map(part -> new IndexPart(
                        part.index(), part.column(), !collated.contains(part.index()), part.primary(), true))
                .toList();
    }

    @Override
    protected boolean isView(TableName table) throws SQLException {
        return definition(table).isEmpty();
    }
}
