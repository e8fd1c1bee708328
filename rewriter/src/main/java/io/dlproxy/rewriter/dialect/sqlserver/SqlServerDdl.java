package io.dlproxy.rewriter.dialect.sqlserver;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record SqlServerDdl(SqlServer syntax) implements Ddl {
    @Override
    public String createSchema(@Nullable String database, String name) {
        String create = "IF SCHEMA_ID(" + syntax.literal(name) + ") IS NULL EXEC("
                + syntax.literal("CREATE SCHEMA " + syntax.quote(name)) + ")";
        return in(syntax, database, create);
    }

    /** Runs a statement in that database, as CREATE SCHEMA and CREATE SEQUENCE take no database's name. The USE ends with the EXEC. */
    static String in(Syntax syntax, @Nullable String database, String statement) {
        return database == null
                ? statement
                : "EXEC(" + syntax.literal("USE " + syntax.quote(database) + "; " + statement) + ")";
    }

    @Override
    public List<String> addColumn(TableName table, Column column) {
        return List.of("ALTER TABLE " + table.format(syntax::quote) + " ADD " + definition(column));
    }

    /** Whatever the session's settings are, an altered column allows NULL unless it says otherwise. */
    @Override
    public List<String> alterColumn(Table table, Column from, Column to) {
        return from.type().equals(to.type()) && from.nullable() == to.nullable()
                ? List.of()
                : List.of("ALTER TABLE " + table.name().format(syntax::quote) + " ALTER COLUMN "
                        + syntax.quote(to.name()) + " " + definition(to.type()) + (to.nullable() ? "" : " NOT NULL"));
    }

    @Override
    public List<String> alterColumns(Definitions definitions, Table table, Map<Column, Column> changes)
            throws SQLException {
        List<String> alters = new ArrayList<>();
        String database = table.name().database();
        List<String> implied = definitions.texts("SELECT collation_name FROM sys.databases WHERE name = "
                + (database == null ? "DB_NAME()" : syntax.literal(database)));
        changes.forEach((from, to) -> alters.addAll(alterColumn(
                table,
                from,
                Names.contains(implied, String.valueOf(to.type().collation())) ? withoutCollation(to) : to)));
        List<Column> converted = changes.entrySet().stream()
                .filter(change -> !change.getKey()
                        .type()
                        .name()
                        .equals(change.getValue().type().name()))
                .map(Map.Entry::getKey)
                .toList();
        return new SqlServerDependents(syntax, definitions, table.name()).around(alters, changes.keySet(), converted);
    }

    /** A column that states none gets its database's. */
    private static Column withoutCollation(Column column) {
        ColumnType type = column.type();
        return new Column(
                column.name(),
                new ColumnType(type.kind(), type.name(), type.declaration(), type.size(), type.scale(), null),
                column.nullable(),
                column.filling());
    }

    @Override
    public String commentQuery(TableName table, Column column) {
        String sys = sys(table);
        return "SELECT CAST(p.value AS nvarchar(4000)) FROM " + sys + ".extended_properties p JOIN " + sys
                + ".columns c ON c.object_id = p.major_id AND c.column_id = p.minor_id WHERE p.class = 1 AND p.name = N'dlproxy' AND p.major_id = OBJECT_ID("
                + syntax.literal(table.format(syntax::quote)) + ") AND c.name = " + syntax.literal(column.name());
    }

    /** An extended property of our own. */
    @Override
    public String comment(TableName table, Column column, String text, boolean replaces) {
        return "EXEC " + sys(table) + ".sp_" + (replaces ? "update" : "add") + "extendedproperty "
                + Stream.of(
                                "dlproxy",
                                text,
                                "SCHEMA",
                                String.valueOf(table.schema()),
                                "TABLE",
                                table.name(),
                                "COLUMN",
                                column.name())
                        .map(syntax::literal)
                        .collect(joining(", "));
    }

    @Override
    public TableName qualified(Definitions definitions, TableName name) throws SQLException {
        String schema = name.schema() != null
                ? name.schema()
                : name.database() != null
                        ? "dbo"
                        : definitions.searchPath().stream().findFirst().orElse("dbo");
        List<String> spelled =
                definitions.texts("SELECT name FROM " + sys(name) + ".schemas WHERE name = " + syntax.literal(schema));
        return new TableName(name.database(), spelled.isEmpty() ? schema : spelled.get(0), name.name());
    }

    private String sys(TableName table) {
        return table.database() == null ? "sys" : syntax.quote(table.database()) + ".sys";
    }

    private String definition(Column column) {
        return syntax.quote(column.name()) + " " + definition(column.type())
                + (column.nullable() ? " NULL" : " NOT NULL");
    }

    @Override
    public TableName temporary(String name) {
        return new TableName(null, null, "#" + name);
    }

    @Override
    public List<String> identity(TableName table) {
        return List.of("bigint IDENTITY");
    }

    @Override
    public ColumnType text(int size) {
        return SqlServerTypes.string("nvarchar", size, null);
    }

    @Override
    public ColumnType bytes(int size) {
        return SqlServerTypes.string(size == 16 ? "binary" : "varbinary", size, null);
    }
}
