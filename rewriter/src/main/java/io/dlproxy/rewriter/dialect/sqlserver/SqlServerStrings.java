package io.dlproxy.rewriter.dialect.sqlserver;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.separated;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.dialect.sqlserver.SqlServerTypes.isCoarse;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class SqlServerStrings implements Strings {

    /** The collation that compares code points. */
    static final String BINARY_COLLATION = "Latin1_General_100_BIN2";

    private static final Set<String> SERIALIZED = Set.of("geography", "geometry", "hierarchyid");

    @Override
    public Expr text(Expr value, ColumnType type) {
        String target =
                SqlServerTypes.string("nvarchar", type.textLength(), null).declaration();
        Expr text = switch (type.kind()) {
            case TEXT -> unicode(value, type);
            case FLOAT -> sql("CONVERT(" + target + ", ", value, ", 3)"); // all 17 digits, where the default gives 6
            case BINARY -> hex(plainBytes(withoutImage(value, type), type), type.size());
            case OTHER -> other(value, type);
            case DECIMAL -> cast(type.name().endsWith("money") ? cast(value, "decimal(19,4)") : value, target);
            default -> cast(isCoarse(type) ? cast(value, "datetime2(3)") : value, target);
        };
        return type.kind() == Kind.TEXT || type.kind() == Kind.OTHER
                ? collate(Exprs.without(" COLLATE ", text), BINARY_COLLATION)
                : text;
    }

    private static Expr unicode(Expr text, ColumnType type) {
        return type.name().equals("nvarchar")
                ? text
                : cast(
                        text,
                        SqlServerTypes.string("nvarchar", type.size(), null).declaration());
    }

    private Expr other(Expr value, ColumnType type) {
        if (SERIALIZED.contains(type.name())) {
            return hex(cast(value, "varbinary(max)"), UNBOUNDED);
        }
        if (type.name().equals("sql_variant")) {
            Expr base = cast(sql("SQL_VARIANT_PROPERTY(", value, ", 'BaseType')"), "nvarchar(128)");
            return infix(base, " + ", hex(cast(value, "varbinary(8000)"), UNBOUNDED));
        }
        return cast(value, "nvarchar(max)");
    }

    /** A {@code binary(8)} may be a {@code rowversion}, which cannot be converted to text directly. */
    static Expr plainBytes(Expr value, ColumnType type) {
        return type.declaration().equals("binary(8)") ? cast(value, "varbinary(8)") : value;
    }

    @Override
    public Expr collate(Expr text, @Nullable String collation) {
        return collation == null ? text : infix(text, " COLLATE " + collation);
    }

    /**
     * SQL Server's {@code +} truncates at 4,000 characters unless it starts from a MAX type, which is slow where it is
     * not needed.
     */
    @Override
    public Expr concat(List<Expr> texts, long length) {
        List<Expr> all = new ArrayList<>(texts);
        if (length > 4000) {
            all.set(0, cast(all.get(0), "nvarchar(max)"));
        }
        return infix(separated(" + ", all));
    }

    @Override
    public Expr length(Expr text) {
        return sql("LEN(", text, ")");
    }

    @Override
    public Expr hex(Expr bytes, int length) {
        String target = SqlServerTypes.string("nvarchar", (int) Math.min(2L * length, UNBOUNDED), null)
                .declaration();
        return sql("CONVERT(" + target + ", ", bytes, ", 2)");
    }

    /** SQL Server can neither compare nor sort an {@code image}. */
    static Expr withoutImage(Expr value, ColumnType type) {
        return type.name().equals("image") ? cast(value, "varbinary(max)") : value;
    }
}
