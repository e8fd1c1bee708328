package io.dlproxy.rewriter.dialect.sqlserver;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static io.dlproxy.rewriter.dialect.sqlserver.SqlServerTypes.isUnicode;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Comparisons;
import io.dlproxy.rewriter.dialect.Strings;
import java.util.List;

final class SqlServerComparisons implements Comparisons {
    private final Strings strings = new SqlServerStrings();

    @Override
    public Expr comparable(Expr value, ColumnType type) {
        if (type.kind() == Kind.OTHER) {
            return strings.text(value, type);
        }
        return SqlServerStrings.withoutImage(value, type);
    }

    @Override
    public Expr anyDiffers(List<Compared> pairs) {
        if (pairs.isEmpty()) {
            return Exprs.FALSE;
        }
        return ne(when(and(pairs.stream().map(this::same).toList()), number(0), number(1)), number(0));
    }

    /**
     * SQL Server's {@code =} ignores trailing blanks and zero bytes under every collation, and a timestamp's offset,
     * so lengths and offsets are compared too.
     */
    private Expr same(Compared pair) {
        String measure = switch (pair.type().kind()) {
            case TEXT, BINARY, OTHER -> pair.padded() ? null : "DATALENGTH(";
            case TIMESTAMP_TZ -> "DATEPART(tzoffset, ";
            default -> null;
        };
        Expr equal = and(
                pair.type().kind() == Kind.TEXT
                        ? eq(strings.text(pair.left(), pair.type()), strings.text(pair.right(), pair.type()))
                        : eq(pair.left(), pair.right()),
                measure == null ? Exprs.TRUE : eq(sql(measure, pair.left(), ")"), sql(measure, pair.right(), ")")));
        return pair.nullable() ? or(equal, and(isNull(pair.left()), isNull(pair.right()))) : equal;
    }

    @Override
    public Expr notDistinct(Expr a, Expr b) {
        return or(eq(a, b), and(isNull(a), isNull(b)));
    }

    /**
     * Under a SQL_ collation, an nvarchar value converts a varchar key, whose index then finds nothing. Comparing them as
     * varchar would lose rows, as only Unicode takes ss for a sharp s, and a number matches with leading zeros. So the key
     * must only start like a Unicode value, up to the first character for which the rules differ.
     */
    @Override
    public Expr sargableFilter(Expr key, ColumnType type, Expr value) {
        if (isUnicode(type) || !String.valueOf(type.collation()).startsWith("SQL_Latin1_General_CP1_")) {
            return Exprs.TRUE;
        }
        Expr text = sql("RTRIM(CONCAT(", value, ", ''))");
        Expr marked = sql("UPPER(", strings.collate(text, SqlServerStrings.BINARY_COLLATION), ")");
        for (String ligature : List.of("SS", "AE", "OE", "TH")) {
            marked = sql("REPLACE(", marked, ", '" + ligature + "', '!')");
        }
        Expr start = sql("LEFT(", text, ", PATINDEX('%[^0-9A-Z ./:_-]%', ", marked, " + '!') - 1)");
        Expr isUnicode = Exprs.eq(sql("DATALENGTH(RIGHT(CONCAT(", value, ", 'x'), 1))"), Exprs.number(2));
        Expr pattern = Exprs.when(isUnicode, sql("REPLACE(CAST(", start, " AS varchar(900)), '_', '!_')"), sql("''"));
        return Exprs.predicate(key, " LIKE ", pattern, " + '%' ESCAPE '!'");
    }
}
