package io.dlproxy.rewriter.rule;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Scalars;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.type.ReturnTypes;
import org.jspecify.annotations.Nullable;

/** One of the statement's filters as a Calcite operator, whose only operand is the tested value. */
final class ColumnPredicate extends SqlSpecialOperator {
    final ColumnFilter filter;
    final ColumnType type;
    final boolean onKey;
    final Scalars scalars;

    ColumnPredicate(ColumnFilter filter, ColumnType type, boolean onKey, Scalars scalars) {
        super(filter.toString(), SqlKind.OTHER_FUNCTION, 0, true, ReturnTypes.BOOLEAN_FORCE_NULLABLE, null, null);
        this.filter = filter;
        this.type = type;
        this.onKey = onKey;
        this.scalars = scalars;
    }

    /** A predicate on a value. */
    record Test(ColumnPredicate predicate, RexNode value) {
        Test on(RexNode other) {
            return new Test(predicate, other);
        }

        ColumnFilter filter() {
            return predicate.filter;
        }

        /** Whether it tests that column as it is. */
        boolean isOn(int position) {
            return value instanceof RexInputRef column && column.getIndex() == position;
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnPredicate predicate && filter.equals(predicate.filter);
    }

    @Override
    public int hashCode() {
        return filter.hashCode();
    }
}
