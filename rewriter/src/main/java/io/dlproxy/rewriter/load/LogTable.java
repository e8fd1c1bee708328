package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Index;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The definition of {@code dlproxy.load_log}. It is a stored format: see {@link OwnSchema#FORMAT}. */
record LogTable(Table table) {
    static final String LOAD_ID = "load_id";
    static final String RUN_ID = "run_id";
    static final String OBJECT = "object";
    static final String PROCEDURE = "procedure";
    static final String STATUS = "status";
    static final String STARTED_AT = "started_at";
    static final String INSCRIBED = "inscription_timestamp";
    static final String LOGIN = "login";
    static final String ERROR_CODE = "error_code";
    static final String ERROR = "error";
    static final String DETAIL = "detail";
    static final String TABLE_NAME = "table_name";
    static final String INSCRIBED_ROWS = "inscribed_rows";
    static final String NEWEST = "newest_inscription";

    static final String DONE = "done";
    static final String FAILED = "failed";
    static final String UNDONE = "undone";

    static final int TEXT_LENGTH = 4000;
    static final ColumnType ID = new ColumnType(ColumnType.Kind.INTEGER, "bigint", "bigint", 19, 0, null);

    static LogTable of(Dialect dialect, TableName name) {
        Ddl ddl = dialect.ddl();
        ColumnType timestamp = dialect.scalars().types().widest(ColumnType.Kind.TIMESTAMP, 0);
        Column id = new Column(LOAD_ID, ID, false, Column.Filling.DEFAULTED);
        Column subject = new Column(TABLE_NAME, ddl.text(400), false, Column.Filling.INSERTED);
        List<Column> columns = new ArrayList<>(List.of(id));
        BiConsumer<ColumnType, List<String>> add =
                (type, names) -> names.forEach(column -> columns.add(ScriptBuilder.column(column, type)));
        add.accept(ddl.text(400), List.of(RUN_ID, OBJECT, PROCEDURE, STATUS));
        add.accept(timestamp, List.of(STARTED_AT, Step.Log.ENDED_AT, INSCRIBED));
        add.accept(ID, Script.COUNTS.stream().map(Names::fold).toList());
        add.accept(ddl.text(400), List.of(LOGIN));
        add.accept(ColumnType.INT, List.of(ERROR_CODE));
        add.accept(ddl.text(TEXT_LENGTH), List.of(ERROR, DETAIL));
        columns.add(subject);
        add.accept(ID, List.of(INSCRIBED_ROWS));
        add.accept(timestamp, List.of(NEWEST));
        // By the table first, so that a search for one table's loads waits for no other's uncommitted row.
        return new LogTable(new Table(name, columns, List.of(new Index(List.of(subject, id), true, true))));
    }

    /** Inserts a row with these values, by their columns' names. */
    Step.Insert inserting(Rel row, Map<String, Expr> values) {
        Map<Column, Expr> columns = new LinkedHashMap<>();
        values.forEach((name, value) -> columns.put(column(name), value));
        return Writes.inserting(table, row, columns, null);
    }

    Column column(String name) {
        return table.column(name).orElseThrow();
    }
}
