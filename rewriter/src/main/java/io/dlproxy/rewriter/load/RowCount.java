package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.number;

import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import java.util.List;

/** One row, whose only field is the number of some rows. */
record RowCount(Rel rel, Field value) {
    static RowCount of(Rel rows, String name) {
        Field value = Field.of(name, number(1));
        return new RowCount(rows.count(List.of(), value).as(name + "_count"), value);
    }
}
