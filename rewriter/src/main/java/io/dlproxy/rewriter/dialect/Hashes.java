package io.dlproxy.rewriter.dialect;

import static io.dlproxy.rewriter.algebra.Exprs.cast;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import java.util.List;

/** What the checksum recipes need of an engine. Stored checksums depend on every byte of the results. */
public interface Hashes {

    /** A hash as its 16 bytes, and as upper-case hexadecimal digits. */
    record Digest(Expr bytes, Expr digits) {}

    /** MD5 over the text in the engine's own encoding. */
    Digest md5(Expr text);

    /** MD5 over the text as UTF-16LE. */
    Digest md5OfUtf16(Expr text);

    default Expr uuid(Digest digest) {
        return cast(digest.digits, "uuid");
    }

    /** A value, its {@link Strings#text}, and the greatest length of that. */
    record TextValue(Expr value, Expr text, long length) {}

    /** Each value as its text's length, a colon and its text, or NULL as a hyphen; one after the other. */
    Expr lengthPrefixed(List<TextValue> values);

    /** The first 100 characters of the text that the engine gives the value by default. */
    Expr defaultText(Expr value, ColumnType type);
}
