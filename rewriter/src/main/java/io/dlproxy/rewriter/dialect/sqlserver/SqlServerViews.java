package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ForeignKey;
import io.dlproxy.catalog.table.SystemViews;
import io.dlproxy.catalog.table.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** In each query, {@code @sys} stands for the {@code sys} schema of the table's database. */
final class SqlServerViews extends SystemViews {

    /** Without a schema, the login's default one comes before dbo. */
    private static final String OBJECTS = """
            SELECT s.name, o.name
            FROM @sys.objects o JOIN @sys.schemas s ON s.schema_id = o.schema_id
            WHERE o.type IN (%s) AND LOWER(o.name) = LOWER(@name)
              AND LOWER(s.name) IN (LOWER(COALESCE(@schema, SCHEMA_NAME())), LOWER(COALESCE(@schema, N'dbo')))
            ORDER BY CASE WHEN s.name = N'dbo' THEN 1 ELSE 0 END, s.name, o.name""";

    private static final String INDEXES = """
            SELECT i.index_id, c.name, i.is_unique, i.is_primary_key
            FROM @sys.indexes i
            JOIN @sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id AND k.key_ordinal > 0
            JOIN @sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
            WHERE i.object_id = OBJECT_ID(@name) AND i.type IN (1, 2)
              AND i.has_filter = 0 AND i.is_disabled = 0 AND i.is_hypothetical = 0
            ORDER BY i.index_id, k.key_ordinal""";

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

    SqlServerViews(Connection connection, SqlServer dialect) {
        super(connection);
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
        if (isOutOfReach(name.database())) {
            return List.of();
        }
        return query(
                in(name.database(), OBJECTS.formatted(types)),
                row -> new TableName(name.database(), row.getString(1), row.getString(2)),
                name.name(),
                name.schema());
    }

    @Override
    public List<TableName> tablesKeyedBy(String column) throws SQLException {
        return query(unlimited(KEYED), row -> new TableName(null, row.getString(1), row.getString(2)), column, null);
    }

    @Override
    public List<Listed> tables(@Nullable String database) throws SQLException {
        return isOutOfReach(database) ? List.of() : query(in(database, LISTED), listedIn(database), null, null);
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
    protected void bind(PreparedStatement statement, int index, @Nullable String name) throws SQLException {
        dialect.bindText(statement, index, name);
    }

    private boolean isOutOfReach(@Nullable String database) throws SQLException {
        return database != null
                && !query("SELECT HAS_DBACCESS(?)", row -> row.getInt(1), database)
                        .contains(1);
    }

    String in(@Nullable String database, String query) {
        return unlimited(query.replace("@sys", database == null ? "sys" : dialect.quote(database) + ".sys"));
    }

    /** A session's own ROWCOUNT would cut the result short. Inside sp_executesql, the setting ends with the query. */
    private String unlimited(String query) {
        return "EXEC sp_executesql " + dialect.literal("SET ROWCOUNT 0; " + query)
                + ", N'@name nvarchar(1000), @schema nvarchar(1000)', ?, ?";
    }

    @Override
    protected boolean isView(TableName table) throws SQLException {
        return !objects(table, "'V'").isEmpty();
    }
}
