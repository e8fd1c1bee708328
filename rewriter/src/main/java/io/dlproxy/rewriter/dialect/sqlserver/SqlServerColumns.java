package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Column.Filling;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** Reads a table's columns. */
final class SqlServerColumns {
    /** An alias type counts as its base type; the CLR types all share the base 240. */
    private static final String COLUMNS = """
            SELECT c.name, TYPE_NAME(CASE WHEN c.system_type_id = 240 THEN c.user_type_id ELSE c.system_type_id END),
                   c.max_length, c.precision, c.scale, c.collation_name, c.is_nullable,
                   c.is_computed, c.generated_always_type, c.is_identity, c.default_object_id
            FROM @sys.columns c
            WHERE c.object_id = OBJECT_ID(@name)
            ORDER BY c.column_id""";

    private SqlServerColumns() {}

    static List<Column> read(SqlServerViews views, TableName table, String quoted) throws SQLException {
        return views.query(views.in(table.database(), COLUMNS), SqlServerColumns::column, quoted, null);
    }

    private static Column column(ResultSet row) throws SQLException {
        String type = Objects.requireNonNullElse(row.getString(2), "");
        boolean computed = row.getBoolean(8) || row.getInt(9) != 0 || type.equals("timestamp");
        return new Column(
                row.getString(1),
                SqlServerTypes.of(type, row.getInt(3), row.getInt(4), row.getInt(5), row.getString(6)),
                row.getBoolean(7),
                Filling.of(computed, row.getBoolean(10), row.getInt(11) != 0));
    }
}
