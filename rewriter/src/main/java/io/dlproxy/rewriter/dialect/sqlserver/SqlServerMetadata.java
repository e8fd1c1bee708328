package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ForeignKey;
import io.dlproxy.catalog.table.MetadataQueries;
import io.dlproxy.catalog.table.SystemViews;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** In each query, {@code @sys} stands for the {@code sys} schema of the table's database. */
final class SqlServerMetadata extends SystemViews {

    static final String IS_FABRIC_OR_SYNAPSE = "CAST(SERVERPROPERTY('EngineEdition') AS int) IN (6, 11)";

    /**
     * Without a schema, the login's default one comes before dbo. LOWER(o.name) scans all objects, and so waits for
     * anyone's open DDL; it serves only where names are case-sensitive and none matches as it is.
     */
    private static final String OBJECTS = """
            IF EXISTS (SELECT 1 FROM @sys.schemas WHERE name = N'DBO' AND schema_id = SCHEMA_ID(N'dbo')) %1$s
            ELSE IF EXISTS (%2$s) %1$s
            ELSE %3$s""";

    private static final String NAMED = """
            SELECT s.name, o.name
            FROM @sys.objects o JOIN @sys.schemas s ON s.schema_id = o.schema_id
            WHERE o.type IN (%s) AND %s""";

    private static final String AS_SPELLED =
            "o.name = @name AND s.name IN (COALESCE(@schema, SCHEMA_NAME()), COALESCE(@schema, N'dbo'))";

    private static final String IN_ANY_CASE = """
            LOWER(o.name) = LOWER(@name)
              AND LOWER(s.name) IN (LOWER(COALESCE(@schema, SCHEMA_NAME())), LOWER(COALESCE(@schema, N'dbo')))""";

    private static final String PREFERENCE = "\nORDER BY CASE WHEN s.name = N'dbo' THEN 1 ELSE 0 END, s.name, o.name";

    /**
     * Fabric and Synapse enforce no key. Seeks are slow in a clustered columnstore, and in an indexed view, which SQL
     * Server expands to its tables.
     */
    private static final String INDEXES = """
            SELECT i.index_id, c.name, CASE WHEN %1$s THEN 0 ELSE i.is_unique END, i.is_primary_key,
                   CASE WHEN %1$s OR EXISTS (SELECT 1 FROM @sys.indexes WHERE object_id = OBJECT_ID(@name) AND type = 5)
                          OR OBJECT_ID(@name, N'U') IS NULL THEN 0 ELSE 1 END
            FROM @sys.indexes i
            JOIN @sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal > 0
            JOIN @sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
            WHERE i.object_id = OBJECT_ID(@name) AND i.type IN (1, 2)
              AND i.has_filter = 0 AND i.is_disabled = 0 AND i.is_hypothetical = 0
            ORDER BY i.index_id, k.key_ordinal""".formatted(IS_FABRIC_OR_SYNAPSE);

    /** A name without a schema is looked up in the view's own, and then in dbo. */
    private static final String REFERENCED = """
            SELECT r.referenced_database_name, COALESCE(r.referenced_schema_name, s.name, N'dbo'), r.referenced_entity_name,
                   r.referenced_minor_name
            FROM @sys.dm_sql_referenced_entities(@name, N'OBJECT') r
            LEFT JOIN @sys.objects o ON o.object_id = r.referenced_id AND r.referenced_database_name IS NULL
            LEFT JOIN @sys.schemas s ON s.schema_id = o.schema_id
            WHERE r.referenced_class = 1 AND r.referenced_server_name IS NULL AND r.is_ambiguous = 0""";

    private static final String KEYED = """
            SELECT OBJECT_SCHEMA_NAME(i.object_id), OBJECT_NAME(i.object_id)
            FROM sys.indexes i
            JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal > 0
            WHERE i.is_primary_key = 1 AND UPPER(COL_NAME(k.object_id, k.column_id) COLLATE Latin1_General_100_BIN2) = UPPER(@name)
            ORDER BY 1, 2""";

    private static final String LISTED = """
        SELECT s.name, o.name, CASE WHEN o.type = 'V' THEN 1 ELSE 0 END
        FROM @sys.objects o JOIN @sys.schemas s ON s.schema_id = o.schema_id
        WHERE o.type IN ('U', 'V') AND o.is_ms_shipped = 0 ORDER BY s.name, o.name""";

    private static final String FOREIGN_KEYS = """
        SELECT k.constraint_object_id, c.name, s.name, t.name, tc.name
        FROM @sys.foreign_key_columns k
        JOIN @sys.columns c ON c.object_id = k.parent_object_id AND c.column_id = k.parent_column_id
        JOIN @sys.columns tc ON tc.object_id = k.referenced_object_id AND tc.column_id = k.referenced_column_id
        JOIN @sys.tables t ON t.object_id = k.referenced_object_id JOIN @sys.schemas s ON s.schema_id = t.schema_id
        WHERE k.parent_object_id = OBJECT_ID(@name) ORDER BY k.constraint_object_id""";

    private final SqlServer dialect;

    SqlServerMetadata(MetadataQueries queries, SqlServer dialect) {
        super(queries);
        this.dialect = dialect;
    }

    @Override
    protected List<TableName> candidates(TableName name) throws SQLException {
        return objects(name, "'U', 'V'");
    }

    @Override
    public boolean exists(TableName name) throws SQLException {
        return !objects(name, "'U', 'V', 'SN', 'IF', 'TF', 'FT'").isEmpty();
    }

    private List<TableName> objects(TableName name, String types) throws SQLException {
        if (isInaccessible(name.database())) {
            return List.of();
        }
        String spelled = NAMED.formatted(types, AS_SPELLED);
        return query(
                in(
                        name.database(),
                        OBJECTS.formatted(
                                spelled + PREFERENCE, spelled, NAMED.formatted(types, IN_ANY_CASE) + PREFERENCE)),
                row -> new TableName(name.database(), row.text(1), row.text(2)),
                name.name(),
                name.schema());
    }

    @Override
    public List<TableName> tablesKeyedBy(String column) throws SQLException {
        return query(unlimited(KEYED), row -> new TableName(null, row.text(1), row.text(2)), column, null);
    }

    @Override
    public List<Listed> tables(@Nullable String database) throws SQLException {
        return isInaccessible(database) ? List.of() : query(in(database, LISTED), listedIn(database), null, null);
    }

    @Override
    public List<ForeignKey> foreignKeys(Table table) throws SQLException {
        return readForeignKeys(
                table, in(table.name().database(), FOREIGN_KEYS), table.name().format(dialect::quote), null);
    }

    @Override
    protected List<Column> columns(TableName table) throws SQLException {
        return SqlServerColumns.read(this, table, table.format(dialect::quote));
    }

    @Override
    protected List<IndexPart> indexParts(TableName table, List<Column> columns) throws SQLException {
        return query(in(table.database(), INDEXES), SystemViews::indexPart, table.format(dialect::quote), null);
    }

    @Override
    public Map<TableName, Set<String>> columnsBehind(TableName view) throws SQLException {
        Map<TableName, Set<String>> reached = new LinkedHashMap<>();
        Deque<TableName> pending = new ArrayDeque<>(List.of(view));
        while (!pending.isEmpty()) {
            for (Referenced referenced : referencedBy(pending.remove())) {
                if (!reached.containsKey(referenced.object)) {
                    pending.add(referenced.object);
                }
                Set<String> columns = reached.computeIfAbsent(referenced.object, unused -> new LinkedHashSet<>());
                if (referenced.column != null) {
                    columns.add(referenced.column);
                }
            }
        }
        return reached;
    }

    private record Referenced(TableName object, @Nullable String column) {}

    private List<Referenced> referencedBy(TableName object) throws SQLException {
        return query(
                in(object.database(), REFERENCED),
                row -> new Referenced(
                        new TableName(
                                row.textOrNull(1) == null ? object.database() : row.text(1), row.text(2), row.text(3)),
                        row.textOrNull(4)),
                object.withoutDatabase().format(dialect::quote),
                null);
    }

    @Override
    public List<String> searchPath() throws SQLException {
        return List.of(Objects.requireNonNullElse(queries.currentSchema(), "dbo"), "dbo");
    }

    private boolean isInaccessible(@Nullable String database) throws SQLException {
        return database != null
                && !query("SELECT HAS_DBACCESS(?)", row -> row.integer(1), database)
                        .contains(1);
    }

    String in(@Nullable String database, String query) {
        return unlimited(query.replace("@sys", database == null ? "sys" : dialect.quote(database) + ".sys"));
    }

    private String unlimited(String query) {
        return withoutRowLimit(dialect, query) + ", N'@name nvarchar(1000), @schema nvarchar(1000)', ?, ?";
    }

    /**
     * A session's own ROWCOUNT would cut the result short. Inside sp_executesql, the setting ends with the query. Fabric
     * and Synapse do not parse it.
     */
    static String withoutRowLimit(SqlServer dialect, String query) {
        return "DECLARE @query nvarchar(max) = CAST(CASE WHEN " + IS_FABRIC_OR_SYNAPSE
                + " THEN N'' ELSE N'SET ROWCOUNT 0; ' END AS nvarchar(max)) + " + dialect.literal(query)
                + ";\nEXEC sp_executesql @query";
    }

    @Override
    protected boolean isView(TableName table) throws SQLException {
        return !objects(table, "'V'").isEmpty();
    }
}
