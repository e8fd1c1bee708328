package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds the steps that write. */
public record Writes(ScriptBuilder steps) {
    private static final String ORDER = "dlproxy_place";

    /** Inserts a row for each of {@code rows}; with an {@code order}, sorted by that, so that an identity follows it. */
    public void insert(Table target, Rel rows, Map<Column, Expr> values, @Nullable Expr order) {
        steps.add(inserting(target, rows, values, order));
    }

    static Step.Insert inserting(Table target, Rel rows, Map<Column, Expr> values, @Nullable Expr order) {
        for (Column column : target.columns()) {
            if (!column.nullable() && column.filling() == Column.Filling.INSERTED && !values.containsKey(column)) {
                throw DlproxyException.ofCatalog(target.name() + "." + column.name()
                        + " is NOT NULL, and this load has no value for it. Give the column a default, or allow NULL.");
            }
        }
        List<Field> fields = Rel.concat(fields(values), order == null ? List.of() : List.of(Field.of(ORDER, order)));
        return new Step.Insert(target, List.copyOf(values.keySet()), rows.select(fields), order == null ? null : ORDER);
    }

    /** Sets values in the target's rows whose {@code key} columns hold those values, which no two of {@code rows} share. */
    public void update(Table target, Rel rows, Map<Column, Expr> key, Map<Column, Expr> values) {
        steps.add(new Step.Update(target, List.copyOf(values.keySet()), match(rows, key, values), false));
    }

    /** The same, but a NULL keeps the value that the row has by then, whoever wrote that. */
    void updateIgnoringNulls(Table target, Rel rows, Map<Column, Expr> key, Map<Column, Expr> values) {
        steps.add(new Step.Update(target, List.copyOf(values.keySet()), match(rows, key, values), true));
    }

    /** Deletes the target's rows whose {@code key} columns hold the values of one of {@code rows}. */
    public void delete(Table target, Rel rows, Map<Column, Expr> key) {
        delete(target, rows, key, key.size());
    }

    /** The same, where NULL matches NULL after so many columns. */
    void delete(Table target, Rel rows, Map<Column, Expr> key, int notNull) {
        steps.add(new Step.Delete(target, match(rows, key, Map.of()), notNull));
    }

    /** Begins to delete all rows. Their copy can be checked before {@link #finishDelete}. */
    public Step.BeginDelete beginDelete(Table target) {
        return beginDelete(target, null);
    }

    /** The same for the rows whose {@code key} columns hold those values. */
    public Step.BeginDelete beginDelete(Table target, Rel rows, Map<Column, Expr> key) {
        return beginDelete(target, match(rows, key, Map.of()));
    }

    private Step.BeginDelete beginDelete(Table target, Step.@Nullable Match match) {
        Step.BeginDelete delete = new Step.BeginDelete(target, match, steps.createTemporary("taken", target.columns()));
        steps.add(delete);
        return delete;
    }

    public void finishDelete(Step.BeginDelete begun) {
        steps.add(new Step.FinishDelete(begun));
    }

    private static Step.Match match(Rel rows, Map<Column, Expr> key, Map<Column, Expr> values) {
        List<Field> keyFields = new ArrayList<>();
        key.values().forEach(value -> keyFields.add(Field.of("dlproxy_key_" + keyFields.size(), value)));
        return new Step.Match(List.copyOf(key.keySet()), rows.select(Rel.concat(keyFields, fields(values))));
    }

    private static List<Field> fields(Map<Column, Expr> values) {
        return values.entrySet().stream()
                .map(entry -> Field.of(entry.getKey().name(), entry.getValue()))
                .toList();
    }
}
