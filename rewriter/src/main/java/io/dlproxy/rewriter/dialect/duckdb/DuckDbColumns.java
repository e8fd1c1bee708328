package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Column.Filling;
import io.dlproxy.catalog.table.MetadataQueries.Row;
import io.dlproxy.rewriter.dialect.StandardSyntax;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** Reads a table's columns and their types. */
final class DuckDbColumns {
    /**
     * DuckDB shows a column's collation in no system view, only in the JSON plan of a scan. That is unnested first, so
     * that it is parsed once.
     */
    private static final String COLUMNS = """
            SELECT column_name, column_type, "null" = 'YES', "default",
              coalesce(nullif(expression ->> '$.return_type.type_info.collation', ''),
                nullif(current_setting('default_collation'), ''))
            FROM (SELECT *, row_number() OVER () AS cid FROM (DESCRIBE %s))
            LEFT JOIN (SELECT unnest(expressions) AS expression, generate_subscripts(expressions, 1) AS cid
                       FROM (SELECT json_serialize_plan(CAST(? AS VARCHAR)) -> '$.plans[0].expressions[*]' AS expressions)) USING (cid)
            ORDER BY cid""";

    private static final Syntax SYNTAX = new StandardSyntax();

    private DuckDbColumns() {}

    static List<Column> read(DuckDbMetadata metadata, TableName table) throws SQLException {
        String name = table.format(SYNTAX::quote);
        List<Column> columns = metadata.query(COLUMNS.formatted(name), DuckDbColumns::column, "FROM " + name);
        String ddl = columns.stream().anyMatch(column -> column.filling() != Filling.INSERTED)
                ? metadata.definition(table).orElse("")
                : "";
        return columns.stream()
                .map(column -> isGenerated(column, ddl)
                        ? new Column(column.name(), column.type(), column.nullable(), Filling.COMPUTED)
                        : column)
                .toList();
    }

    private static Column column(Row row) throws SQLException {
        String fallback = row.textOrNull(4);
        return new Column(
                row.text(1),
                DuckDbTypes.of(row.text(2), row.textOrNull(5)),
                row.flag(3),
                Filling.of(false, fallback != null && fallback.startsWith("nextval("), fallback != null));
    }

    /** The system views show a generated column as one with a default; only the table's own DDL tells them apart. */
    private static boolean isGenerated(Column column, String ddl) {
        String name = column.name();
        String rest = " " + column.type().declaration() + " GENERATED ALWAYS AS";
        return Stream.of("(" + name, " " + name, SYNTAX.quote(name)).anyMatch(start -> ddl.contains(start + rest));
    }
}
