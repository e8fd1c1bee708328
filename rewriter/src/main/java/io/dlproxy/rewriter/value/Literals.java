package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.lexer.Moments;
import java.time.LocalDateTime;

/** Values that the catalog or a statement spells out. */
public final class Literals {

    private Literals() {}

    /** The text as a value to compare a column of that type with. */
    public static Expr of(String text, ColumnType type) {
        // Only with its T does SQL Server read a timestamp alike in every language.
        String spelled = type.kind() != Kind.TIMESTAMP
                ? text
                : text.replaceFirst("^\\d{4}-\\d\\d-\\d\\d$", "$0 00:00")
                        .replaceFirst("^(\\S{10}) (\\d\\d:\\d\\d)$", "$0:00")
                        .replaceFirst("^(\\d{4}-\\d\\d-\\d\\d) ", "$1T");
        return type.kind() == Kind.TEXT ? string(text) : cast(string(spelled), type.declaration());
    }

    public static Expr timestamp(Scalars scalars, LocalDateTime moment) {
        return cast(
                string(Moments.format(moment)),
                scalars.types().widest(Kind.TIMESTAMP, 0).declaration());
    }
}
