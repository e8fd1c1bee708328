package io.dlproxy.rewriter.ddl;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Index;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.print.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table to create. Its names are as they will be in the database. */
final class NewTable {
    private final Dialect dialect;
    private final TableName name;
    private final List<Column> columns = new ArrayList<>();
    private List<String> primaryKey = List.of();
    private List<String> unique = List.of();

    NewTable(Dialect dialect, TableName declared) {
        this.dialect = dialect;
        this.name = new TableName(
                declared.database(),
                declared.schema() == null ? null : dialect.fold(declared.schema()),
                dialect.fold(declared.name()));
    }

    /** Adds a column, unless it has one of that name. */
    void add(String column, ColumnType type, boolean nullable) {
        add(new Column(column, type, nullable, Column.Filling.INSERTED));
    }

    void add(Column column) {
        if (table().column(column.name()).isEmpty()) {
            columns.add(column);
        }
    }

    void primaryKey(List<String> names) {
        primaryKey = names;
    }

    void unique(List<String> names) {
        unique = names;
    }

    TableName name() {
        return name;
    }

    /** The table as the database will describe it, once its {@link #statements} have run. */
    Table as(TableName qualified) {
        List<Column> defined = columns.stream()
                .map(column -> new Column(column.name(), column.type(), isNullable(column), column.filling()))
                .toList();
        return new Table(
                qualified,
                defined,
                Stream.of(primaryKey, unique)
                        .filter(key -> !key.isEmpty())
                        .map(key -> new Index(
                                key.stream()
                                        .map(part -> Names.find(defined, Column::name, part)
                                                .orElseThrow())
                                        .toList(),
                                true,
                                key.equals(primaryKey)))
                        .toList());
    }

    private boolean isNullable(Column column) {
        return column.nullable()
                && !Names.contains(primaryKey, column.name())
                && !Names.contains(unique, column.name());
    }

    private Table table() {
        return new Table(name, columns, List.of());
    }

    List<String> statements(Function<String, DlproxyException> refuse) {
        Syntax syntax = dialect.syntax();
        List<String> statements = new ArrayList<>();

        makeIndexable(primaryKey, true, refuse);
        makeIndexable(unique, false, refuse);
        List<String> lines = new ArrayList<>();
        for (Column column : columns) {
            String definition = dialect.ddl().definition(column.type());
            if (column.filling() == Column.Filling.IDENTITY) {
                List<String> identity = dialect.ddl().identity(name);
                statements.addAll(identity.subList(0, identity.size() - 1));
                definition = identity.get(identity.size() - 1);
            }

            lines.add(syntax.quote(column.name()) + " " + definition + (isNullable(column) ? " NULL" : " NOT NULL"));
        }
        for (List<String> key : List.of(primaryKey, unique)) {
            if (!key.isEmpty()) {
                lines.add(key.stream()
                        .map(column -> syntax.quote(
                                table().column(column, "key", refuse).name()))
                        .collect(joining(", ", key.equals(primaryKey) ? "PRIMARY KEY (" : "UNIQUE (", ")")));
            }
        }
        statements.add("CREATE TABLE " + name.format(syntax::quote) + " (\n  " + String.join(",\n  ", lines) + "\n)");
        return statements;
    }

    /** Narrows the key's types to what an index takes. A load then refuses a longer key by name. */
    private void makeIndexable(List<String> names, boolean primary, Function<String, DlproxyException> refuse) {
        List<Column> key = names.stream()
                .map(column -> table().column(column, "key", refuse))
                .toList();
        List<ColumnType> types = dialect.scalars()
                .types()
                .indexable(key.stream().map(Column::type).toList(), primary)
                .orElseThrow(() -> refuse.apply("no index can hold the key " + names + " of " + name
                        + ". Read the source through a view that gives its key another type."));
        for (int i = 0; i < key.size(); i++) {
            Column wide = key.get(i);
            columns.set(columns.indexOf(wide), new Column(wide.name(), types.get(i), wide.nullable(), wide.filling()));
        }
    }
}
