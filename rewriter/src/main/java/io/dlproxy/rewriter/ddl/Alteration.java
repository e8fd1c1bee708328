package io.dlproxy.rewriter.ddl;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Index;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The changes to one table's columns. It adds, widens and allows NULL, and never narrows or drops. */
final class Alteration {
    private final Dialect dialect;
    private final Table table;
    private final List<Column> added = new ArrayList<>();
    private final Map<Column, Column> changed = new LinkedHashMap<>();

    Alteration(Dialect dialect, Table table) {
        this.dialect = dialect;
        this.table = table;
    }

    void add(String name, ColumnType type) {
        added.add(new Column(name, type, true, Column.Filling.INSERTED));
    }

    void widen(Column column, ColumnType source) {
        if (column.takesValue()) {
            new Widening(dialect.scalars().types())
                    .of(table, column, source)
                    .ifPresent(type ->
                            changed.put(column, new Column(column.name(), type, column.nullable(), column.filling())));
        }
    }

    void allowNull(Column column) {
        if (!column.nullable()) {
            changed.put(column, new Column(column.name(), column.type(), true, column.filling()));
        }
    }

    Table before() {
        return table;
    }

    Table after() {
        return new Table(
                table.name(),
                Rel.concat(after(table.columns()), added),
                table.indexes().stream()
                        .map(index ->
                                new Index(after(index.columns()), index.unique(), index.primary(), index.seekable()))
                        .toList());
    }

    private List<Column> after(List<Column> columns) {
        return columns.stream()
                .map(column -> changed.getOrDefault(column, column))
                .toList();
    }

    Map<Column, Column> changed() {
        return changed;
    }

    /** A view is left as it is, and a load then names what it lacks. */
    boolean isEmpty() {
        return table.isView() || (added.isEmpty() && changed.isEmpty());
    }

    List<String> statements(Definitions definitions) throws SQLException {
        Ddl ddl = dialect.ddl();
        List<String> statements =
                new ArrayList<>(changed.isEmpty() ? List.of() : ddl.alterColumns(definitions, table, changed));
        added.forEach(column -> statements.addAll(ddl.addColumn(table.name(), column)));
        return statements;
    }

    /** For the log. */
    String describe() {
        return Stream.concat(
                        added.stream()
                                .map(column -> "added " + column.name() + " "
                                        + column.type().declaration()),
                        changed.entrySet().stream()
                                .map(change -> change.getKey().nullable()
                                                == change.getValue().nullable()
                                        ? "widened " + change.getKey().name() + " to "
                                                + change.getValue().type().declaration()
                                        : "made " + change.getKey().name() + " nullable"))
                .collect(joining(", ", "altered " + table.name() + ": ", ""));
    }
}
