package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.plan.Changeset;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.value.Conversion;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deletes every row of one key from an object's tables and from dlproxy's own. No message names the key. */
public final class Erasure {
    private final ScriptBuilder steps;
    private final DataObject object;
    private final @Nullable Psa psa;
    private final List<Column> key;

    /** A table, and its columns for the key. */
    private record Keyed(Table table, List<Column> key) {}

    public Erasure(LoadContext context, String name) throws SQLException {
        this.object = context.object(name);
        this.steps = new ScriptBuilder(context, object.conventions().clock());
        this.psa = object.psa() == null && !object.warehouse().isEmpty() ? null : steps.binder.psa(object);
        this.key = key(steps.binder, object);
    }

    /** The columns by which the object's keys are compared. */
    public static List<Column> key(Binder binder, DataObject object) throws SQLException {
        return object.psa() == null && !object.warehouse().isEmpty()
                ? binder.warehouse(object).get(0).key()
                : binder.psa(object).key();
    }

    public Script plan() throws SQLException {
        List<Keyed> tables = new ArrayList<>();
        List<Table> locked = new ArrayList<>();
        if (psa != null) {
            tables.add(new Keyed(psa.table(), key));
            locked.add(psa.table());
        }
        if (object.landing() != null) {
            tables.add(delivering(steps.binder.table(object::refuse, object.landing(), "landing"), true));
        }
        for (WarehouseTable warehouse :
                object.warehouse().isEmpty() ? List.<WarehouseTable>of() : steps.binder.warehouse(object)) {
            tables.add(new Keyed(warehouse.table(), warehouse.key()));
            locked.add(warehouse.table());
            if (warehouse.declared().archive() != null) {
                Table archive =
                        steps.binder.table(object::refuse, warehouse.declared().archive(), "archive");
                tables.add(new Keyed(
                        archive,
                        warehouse.key().stream()
                                .map(part -> archive.column(part.name(), "archive", object::refuse))
                                .toList()));
            }
        }
        refuseTwoDatabases(tables);
        steps.lock(object, locked);
        LoadLog log = steps.requireLog();
        steps.require(tables.stream()
                .map(keyed -> new Use(keyed.table, Access.DELETE, keyed.key))
                .toList());
        Table erased = stageKey();
        if (!steps.options.forced().equals(Exprs.TRUE)) {
            refuseWhileDelivered(erased);
        }
        for (Keyed keyed : tables) {
            steps.count(rowsOf(keyed, erased).rel(), number(Changeset.DELETED));
            delete(keyed, erased);
        }
        for (Journal journal : psa == null ? List.<Journal>of() : Journal.all(steps, log, psa)) {
            Table kept = journal.table();
            delete(
                    new Keyed(
                            kept,
                            key.stream()
                                    .map(part -> kept.column(part.name(), "key", object::refuse))
                                    .toList()),
                    erased);
        }
        return steps.build(object.name());
    }

    /** Only the key's columns are bound, so that a source that has changed stops no erasure. */
    private Keyed delivering(Table table, boolean mayUsePsaNames) {
        return new Keyed(
                table,
                key.stream()
                        .map(part -> table.column(
                                mayUsePsaNames && table.column(part.name()).isPresent()
                                        ? part.name()
                                        : object.columns().getOrDefault(part.name(), part.name()),
                                "columns",
                                object::refuse))
                        .toList());
    }

    private void refuseTwoDatabases(List<Keyed> tables) {
        TableName first = tables.get(0).table.name();
        for (Keyed keyed : tables) {
            if (!steps.dialect.transactions().canWriteBoth(first, keyed.table.name())) {
                throw object.refuse(
                        "a transaction here writes to one database only, so a key cannot be erased from both " + first
                                + " and " + keyed.table.name()
                                + " at once. Move them into one, or declare an object for each.");
            }
        }
    }

    private Table stageKey() {
        List<Options.KeyPart> given = steps.options.key();
        if (given.size() != key.size()) {
            throw DlproxyException.ofStatement("the key of " + object.name() + " has the parts "
                    + key.stream().map(Column::name).toList() + ". Give ERASE one value for each, in that order.");
        }
        List<Field> parts = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (Column column : key) {
            Options.KeyPart part = given.get(parts.size());
            Conversion conversion = steps.planner.conversion(
                    Extract.Pair.matched(ScriptBuilder.column(column.name(), part.type()), column));
            parts.add(Field.of(
                    column.name(),
                    conversion.ofSource(cast(part.value(), part.type().declaration()))));
            columns.add(ScriptBuilder.column(column.name(), conversion.commonType()));
        }
        Table erased = steps.stage("erased", steps.oneRow().select(parts), columns);
        TableScan row = steps.read(erased, "erased");
        steps.refuse.any(
                ErrorCode.INVALID_KEY,
                row.rel().where(or(row.get(columns).stream().map(Exprs::isNull).toList())),
                "a part of the key to erase is NULL. Give a value for each.");
        return erased;
    }

    /** The next load would bring the key back. */
    private void refuseWhileDelivered(Table erased) throws SQLException {
        Expr unforced = not(steps.options.forced());
        if (object.source() instanceof Source.Remote remote) {
            steps.refuse.any(
                    ErrorCode.KEY_STILL_DELIVERED,
                    steps.oneRow().where(unforced),
                    "the source " + remote.table() + " is on another server, and may still deliver the key."
                            + " Remove it there, and call again with force => true.");
        } else if (object.hasLocalInput()) {
            Keyed input = delivering(
                    object.changes() == null
                            ? steps.binder.source(object)
                            : steps.binder.table(
                                    object::refuse, object.changes().table(), "changes"),
                    false);
            steps.refuse.any(
                    ErrorCode.KEY_STILL_DELIVERED,
                    rowsOf(input, erased).rel().where(unforced),
                    input.table.name() + " still delivers the key, which the next load would bring back."
                            + " Remove it there first, or call again with force => true.");
        }
    }

    private TableScan rowsOf(Keyed keyed, Table erased) {
        TableScan row = steps.planner.readInput(keyed.table, "kept");
        TableScan wanted = steps.read(erased, "erased");
        List<Expr> equal = new ArrayList<>();
        for (Column part : erased.columns()) {
            Column own = keyed.key.get(equal.size());
            Conversion conversion = steps.planner.conversion(Extract.Pair.matched(own, part));
            equal.add(eq(conversion.ofSource(row.get(own)), conversion.ofStored(wanted.get(part))));
        }
        return new TableScan(row.rel().whereExists(wanted.rel(), and(equal)), row.fields());
    }

    private void delete(Keyed keyed, Table erased) {
        TableScan rows = rowsOf(keyed, erased);
        steps.write.delete(keyed.table, rows.rel(), ScriptBuilder.zip(keyed.key, rows.get(keyed.key)));
    }
}
