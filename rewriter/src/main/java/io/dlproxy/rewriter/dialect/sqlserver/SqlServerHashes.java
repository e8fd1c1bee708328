package io.dlproxy.rewriter.dialect.sqlserver;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.dialect.Hashes;
import io.dlproxy.rewriter.dialect.LengthPrefixes;
import io.dlproxy.rewriter.dialect.Strings;
import java.util.List;

final class SqlServerHashes implements Hashes {
    private final Strings strings = new SqlServerStrings();

    @Override
    public Digest md5(Expr text) {
        Expr bytes = cast(sql("HASHBYTES('MD5', ", text, ")"), "binary(16)");
        return new Digest(bytes, strings.hex(bytes, 16));
    }

    @Override
    public Digest md5OfUtf16(Expr text) {
        return md5(text);
    }

    @Override
    public Expr uuid(Digest digest) {
        return cast(digest.bytes(), "uniqueidentifier");
    }

    /** Only the collation is added: it changes no byte of an nvarchar, and lets any two columns be concatenated. */
    @Override
    public Expr defaultText(Expr value, ColumnType type) {
        Expr source = switch (type.name()) {
            case "xml", "vector", "json" -> cast(value, "nvarchar(max)");
            case "image" -> SqlServerStrings.withoutImage(value, type);
            default -> SqlServerStrings.plainBytes(value, type);
        };
        return strings.collate(sql("CONVERT(nvarchar(100), ", source, ")"), SqlServerStrings.BINARY_COLLATION);
    }

    /** LEN would leave out trailing blanks, so lengths are in bytes. */
    @Override
    public Expr lengthPrefixed(List<TextValue> values) {
        return LengthPrefixes.concat(strings, values, text -> cast(sql("DATALENGTH(", text, ")"), "nvarchar(10)"));
    }
}
