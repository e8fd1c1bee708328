package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Column.Filling;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.MetadataQueries.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** Reads a table's columns. */
final class SqlServerColumns {
    /**
     * An alias type counts as its base type. The CLR types share the base 240, and vector (255) that of varbinary. ANSI_PADDING
     * OFF trims only a varchar (167) or varbinary (165) that is no MAX type.
     */
    private static final String COLUMNS = """
            SELECT c.name, TYPE_NAME(CASE WHEN c.system_type_id = 240 OR c.user_type_id = 255 THEN c.user_type_id ELSE c.system_type_id END),
                   c.max_length, c.precision, c.scale, c.collation_name, c.is_nullable,
                   c.is_computed, c.generated_always_type, c.is_identity, c.default_object_id,
                   CASE WHEN c.is_ansi_padded = 0 AND c.user_type_id <> 255 AND c.system_type_id IN (165, 167) AND c.max_length > 0 THEN 1 ELSE 0 END,
                   CASE WHEN OBJECT_ID(@name, 'V') IS NOT NULL AND OBJECT_ID('sys.dm_exec_describe_first_result_set') IS NOT NULL THEN 1 ELSE 0 END
            FROM @sys.columns c
            WHERE c.object_id = OBJECT_ID(@name)
            ORDER BY c.column_id""";

    /** sys.columns keeps a view's types as they were when it was made, though its tables may have been widened since. */
    private static final String DESCRIBED = """
            SELECT d.name, CASE WHEN d.system_type_name LIKE 'vector%' THEN 'vector' WHEN d.system_type_id = 240 THEN d.user_type_name ELSE TYPE_NAME(d.system_type_id) END,
                   d.max_length, d.precision, d.scale, d.collation_name, d.is_nullable
            FROM sys.dm_exec_describe_first_result_set(N'SELECT * FROM ' + @name, NULL, 0) d
            WHERE d.error_number IS NULL AND d.is_hidden = 0
            ORDER BY d.column_ordinal""";

    private SqlServerColumns() {}

    static List<Column> read(SqlServerMetadata metadata, TableName table, String quoted) throws SQLException {
        record Listed(Column column, boolean ofView) {}
        List<Listed> listed = metadata.query(
                metadata.in(table.database(), COLUMNS), row -> new Listed(column(row), row.flag(13)), quoted, null);
        // A view that cannot be described cannot be read either, and the read then gives the reason.
        List<Column> described = listed.stream().anyMatch(Listed::ofView)
                ? metadata.query(
                        metadata.in(table.database(), DESCRIBED),
                        row -> new Column(row.text(1), type(row), row.flag(7), Filling.INSERTED),
                        quoted,
                        null)
                : List.of();
        List<Column> columns = listed.stream().map(Listed::column).toList();
        return described.isEmpty()
                ? columns
                : described.stream()
                        .map(column -> new Column(
                                column.name(),
                                column.type(),
                                column.nullable(),
                                Names.find(columns, Column::name, column.name())
                                        .orElse(column)
                                        .filling()))
                        .toList();
    }

    private static Column column(Row row) throws SQLException {
        boolean computed = row.flag(8) || row.integer(9) != 0 || "timestamp".equals(row.textOrNull(2));
        return new Column(
                row.text(1),
                row.flag(12) ? type(row).padded() : type(row),
                row.flag(7),
                Filling.of(computed, row.flag(10), row.integer(11) != 0));
    }

    private static ColumnType type(Row row) throws SQLException {
        return SqlServerTypes.of(
                Objects.requireNonNullElse(row.textOrNull(2), ""),
                row.integer(3),
                row.integer(4),
                row.integer(5),
                row.textOrNull(6));
    }
}
