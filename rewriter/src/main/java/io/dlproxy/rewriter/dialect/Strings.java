package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine's string functions and collations. */
public interface Strings {

    /** The value as text that loses nothing, in a binary collation. */
    Expr text(Expr value, ColumnType type);

    Expr collate(Expr text, @Nullable String collation);

    /** A column's text, of that type already, moved into the type's collation. */
    default Expr recollate(Expr text, ColumnType type) {
        return collate(text, type.collation());
    }

    /** The concatenation, never truncated. {@code length} is an upper bound for it, or 0 if it is short. */
    Expr concat(List<Expr> texts, long length);

    /** The number of a text's characters. Trailing blanks may or may not count. */
    Expr length(Expr text);

    /** Bytes as upper-case hexadecimal digits. */
    Expr hex(Expr bytes, int length);
}
