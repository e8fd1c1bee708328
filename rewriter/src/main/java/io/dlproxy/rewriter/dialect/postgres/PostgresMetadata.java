package io.dlproxy.rewriter.dialect.postgres;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ForeignKey;
import io.dlproxy.catalog.table.MetadataQueries;
import io.dlproxy.catalog.table.MetadataQueries.Row;
import io.dlproxy.catalog.table.SystemViews;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

final class PostgresMetadata extends SystemViews {
    private static final String TABLES = """
            SELECT n.nspname, c.relname
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND lower(c.relname) = lower(?)
              AND coalesce(lower(n.nspname) = lower(?), n.nspname = ANY (current_schemas(true)))
            ORDER BY array_position(current_schemas(true), n.nspname), n.nspname, c.relname""";

    private static final String FUNCTIONS = """
            SELECT 1
            FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_namespace n ON n.oid = p.pronamespace
            WHERE p.proname = lower(?) AND coalesce(lower(n.nspname) = lower(?), n.nspname = ANY (current_schemas(true)))""";

    /**
     * One table. The queries that use it have subqueries in place of joins, which PostgreSQL plans in half the time.
     */
    static final String TABLE = """
            (SELECT * FROM pg_catalog.pg_class
             WHERE relnamespace = (SELECT oid FROM pg_catalog.pg_namespace WHERE nspname = ?::name) AND relname = ?::name
             LIMIT 1) c""";

    /**
     * An index in another collation than its column's serves no seek, and a unique one on a parent table does not
     * cover the tables that inherit from it.
     */
    private static final String INDEXES = """
            SELECT i.indexrelid,
                   (SELECT attname FROM pg_catalog.pg_attribute
                    WHERE attrelid = c.oid AND attnum = i.indkey[k] AND attcollation = i.indcollation[k]),
                   i.indisunique AND i.indimmediate AND NOT (c.relhassubclass AND c.relkind = 'r'), i.indisprimary, true
            FROM %s
            JOIN pg_catalog.pg_index i ON i.indrelid = c.oid AND i.indisvalid AND i.indpred IS NULL
            CROSS JOIN generate_series(0, i.indnkeyatts - 1) k
            WHERE (SELECT relam FROM pg_catalog.pg_class WHERE oid = i.indexrelid AND i.indrelid = c.oid)
                = (SELECT oid FROM pg_catalog.pg_am WHERE amname = 'btree')
            ORDER BY i.indexrelid, k""".formatted(TABLE);

    private static final String KEYED = """
            SELECT n.nspname, c.relname
            FROM pg_catalog.pg_index i
            JOIN pg_catalog.pg_class c ON c.oid = i.indrelid AND NOT c.relispartition
            JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum = ANY (i.indkey)
            WHERE i.indisprimary AND lower(a.attname) = lower(?) AND has_schema_privilege(n.oid, 'USAGE')
            ORDER BY 1, 2""";

    private static final String LISTED = """
        SELECT n.nspname, c.relname, c.relkind IN ('v', 'm')
        FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition
          AND n.nspname !~ '^(pg_|information_schema$)' AND has_schema_privilege(n.oid, 'USAGE')
        ORDER BY 1, 2""";

    private static final String FOREIGN_KEYS = """
        SELECT f.oid, a.attname, tn.nspname, t.relname, ta.attname
        FROM pg_catalog.pg_constraint f
        JOIN pg_catalog.pg_class c ON c.oid = f.conrelid JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
        JOIN pg_catalog.pg_class t ON t.oid = f.confrelid JOIN pg_catalog.pg_namespace tn ON tn.oid = t.relnamespace
        CROSS JOIN LATERAL unnest(f.conkey, f.confkey) AS k (own, other)
        JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum = k.own
        JOIN pg_catalog.pg_attribute ta ON ta.attrelid = t.oid AND ta.attnum = k.other
        WHERE f.contype = 'f' AND NOT t.relispartition AND n.nspname = ?::name AND c.relname = ?::name
        ORDER BY f.oid""";

    /** A negative n_distinct is a fraction of the rows. */
    private static final String STATISTICS = """
            SELECT attname, max(CASE WHEN n_distinct < 0 THEN -1 ELSE c.reltuples END / n_distinct)
            FROM %s, pg_catalog.pg_stats
            WHERE schemaname = ?::name AND tablename = ?::name AND n_distinct <> 0 AND c.reltuples > 0
            GROUP BY attname""".formatted(TABLE);

    PostgresMetadata(MetadataQueries queries) {
        super(queries);
    }

    @Override
    protected List<TableName> candidates(TableName name) throws SQLException {
        if (isInaccessible(name.database())) {
            return List.of();
        }
        return query(TABLES, PostgresMetadata::tableName, name.name(), name.schema());
    }

    @Override
    public boolean exists(TableName name) throws SQLException {
        return !candidates(name).isEmpty()
                || !query(FUNCTIONS, row -> true, name.name(), name.schema()).isEmpty();
    }

    @Override
    public List<String> searchPath() throws SQLException {
        return texts("SELECT unnest(current_schemas(true))");
    }

    @Override
    public List<TableName> tablesKeyedBy(String column) throws SQLException {
        return query(KEYED, PostgresMetadata::tableName, column);
    }

    @Override
    public List<Listed> tables(@Nullable String database) throws SQLException {
        return isInaccessible(database) ? List.of() : query(LISTED, listedIn(null));
    }

    @Override
    public List<ForeignKey> foreignKeys(Table table) throws SQLException {
        return readForeignKeys(
                table, FOREIGN_KEYS, table.name().schema(), table.name().name());
    }

    @Override
    protected List<Column> columns(TableName table) throws SQLException {
        return PostgresColumns.read(this, table);
    }

    @Override
    protected List<IndexPart> indexParts(TableName table, List<Column> columns) throws SQLException {
        return query(INDEXES, SystemViews::indexPart, table.schema(), table.name());
    }

    @Override
    public Map<String, Double> rowsPerValue(TableName table) throws SQLException {
        return query(
                        STATISTICS,
                        row -> Map.entry(row.text(1), row.number(2)),
                        table.schema(),
                        table.name(),
                        table.schema(),
                        table.name())
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private boolean isInaccessible(@Nullable String database) throws SQLException {
        return database != null && !database.equalsIgnoreCase(currentDatabase());
    }

    private static TableName tableName(Row row) throws SQLException {
        return new TableName(null, row.text(1), row.text(2));
    }

    @Override
    protected boolean isView(TableName table) throws SQLException {
        return !query(
                        "SELECT 1 FROM pg_catalog.pg_views WHERE schemaname = ?::name AND viewname = ?::name",
                        row -> true,
                        table.schema(),
                        table.name())
                .isEmpty();
    }
}
