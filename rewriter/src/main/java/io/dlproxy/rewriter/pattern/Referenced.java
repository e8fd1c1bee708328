package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.DataObject.Reference;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.value.Conversion;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A column that a join brings in, with the references that lead to it. */
record Referenced(List<Reference> path, Column column, Field field) {
    Referenced under(Reference reference) {
        return new Referenced(Rel.concat(List.of(reference), path), column, field);
    }

    static void addAll(Output out, List<Referenced> columns) {
        columns.forEach(referenced -> out.addReferenced(referenced.path, referenced.column, referenced.field));
    }

    /** The referring columns' values, held so that they compare with the referenced key as that key does. */
    static List<Expr> foreignKey(Planner planner, Tree.Branch branch, Function<Column, Expr> values) {
        List<Column> key = branch.target().psa().key();
        return IntStream.range(0, key.size())
                .mapToObj(i -> new Conversion(planner.scalars, branch.columns().get(i), key.get(i))
                        .ofSource(values.apply(branch.columns().get(i))))
                .toList();
    }
}
