package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.StandardCasts;

/** PostgreSQL has no TRY_CAST, so {@link #tryCast} tests the range or the text of its value first. */
final class PostgresCasts extends StandardCasts {
    private static final ColumnType NUMERIC =
            new ColumnType(Kind.DECIMAL, "numeric", "numeric", UNBOUNDED, UNBOUNDED, null);

    private static final String NUMBER = " *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]{1,3})? *|NaN|-?Infinity";
    private static final String LEAP_YEAR = "[0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00";
    private static final String DAY =
            "(0[1-9]|1[0-2])-?(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-?(29|30)|(0[13578]|1[02])-?31";
    private static final String DATE =
            "(?!0000)(?=[0-9]{8}|.{4}-..-)([0-9]{4}-?(" + DAY + ")|(" + LEAP_YEAR + ")-?02-?29)";
    private static final String TIME = "([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]{1,9})?)?";
    private static final String OFFSET = " ?(Z|[-+](0[0-9]|1[0-5])(:?[0-5][0-9])?)";

    PostgresCasts() {
        super(new PostgresStrings());
    }

    @Override
    public Expr tryCast(Expr value, ColumnType from, ColumnType to) {
        if (from.isRelated(to)) {
            return from.kind().isNumber() ? ifInRange(value, from, to) : cast(value, to.declaration());
        }
        if (from.declaration().endsWith("[]") && to.declaration().endsWith("[]")) {
            return cast(value, to.declaration());
        }
        return ifReadable(from.kind() == Kind.BINARY ? cast(value, "text") : strings.text(value, from), to);
    }

    static Expr matches(Expr text, String pattern) {
        return Exprs.predicate(text, " ~ ", Exprs.string("^(" + pattern + ")$"));
    }

    /** A boolean converts only to and from int, and money only to and from numeric. */
    @Override
    public Expr exactCast(Expr value, ColumnType from, ColumnType to) {
        Expr number = from.kind() == Kind.BOOLEAN
                ? cast(value, "int")
                : from.name().equals("money") || to.name().equals("money") ? cast(value, "numeric") : value;
        return cast(to.kind() == Kind.BOOLEAN ? cast(number, "int") : number, to.declaration());
    }

    private Expr ifInRange(Expr value, ColumnType from, ColumnType to) {
        if (to.hasOwnScale()) {
            return exactCast(value, from, to);
        }
        Expr number = from.equals(NUMERIC) ? value : exactCast(value, from, NUMERIC);
        Expr whole = from.kind() == Kind.FLOAT ? value : number; // as a numeric, a float keeps only 6 or 15 digits
        Expr inRange = switch (to.name()) {
            case "bool" -> between("0", number, "1");
            case "int2" -> integerRange(whole, 16);
            case "int4" -> integerRange(whole, 32);
            case "int8" -> integerRange(whole, 64);
            case "money" -> between("-92233720368547758.08", number, "92233720368547758.07");
            case "float4" -> floatRange("1e-45", number, "3.4028235e38");
            case "float8" -> floatRange("3e-324", number, "1.7976931348623158e308");
            default ->
                Exprs.or(
                        Exprs.lt(
                                sql("abs(round(", number, ", " + to.scale() + "))"),
                                sql("1e" + (to.size() - to.scale()))),
                        Exprs.eq(number, Exprs.string("NaN")));
        };
        return when(inRange, exactCast(value, from, to), Exprs.NULL);
    }

    private static Expr integerRange(Expr number, int bits) {
        long greatest = -1L >>> (65 - bits);
        return Exprs.and(Exprs.le(sql(String.valueOf(~greatest)), number), Exprs.lt(number, sql(greatest + ".5")));
    }

    private static Expr between(String least, Expr number, String greatest) {
        return Exprs.predicate(number, " BETWEEN " + least + " AND " + greatest);
    }

    private static Expr floatRange(String least, Expr number, String greatest) {
        return Exprs.or(
                between(least, sql("abs(", number, ")"), greatest),
                Exprs.predicate(cast(number, "text"), " ~ '^(0[.]?0*|NaN|-?Infinity)$'"));
    }

    /** Nothing tests the text for a type such as json or inet, so that type's own error refuses it. */
    private Expr ifReadable(Expr text, ColumnType to) {
        String pattern = switch (to.kind()) {
            case BOOLEAN -> "[01]|[tT][rR][uU][eE]|[fF][aA][lL][sS][eE]";
            case INTEGER, DECIMAL, FLOAT -> NUMBER;
            case DATE, TIMESTAMP -> DATE + "([ T]" + TIME + ")?|-?infinity";
            case TIMESTAMP_TZ -> DATE + "[ T]" + TIME + OFFSET;
            case TIME -> TIME;
            case UUID -> "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){4}[0-9a-fA-F]{8}";
            case BINARY -> "\\\\x([0-9a-f]{2})*";
            case TEXT, OTHER -> to.name().matches("(var)?bit") ? "[01]*" : null;
        };
        Expr value =
                NUMBER.equals(pattern) ? ifInRange(cast(text, "numeric"), NUMERIC, to) : cast(text, to.declaration());
        if (to.name().equals(PostgresColumns.ENUM)) {
            return when(
                    Exprs.predicate(
                            text, " = ANY (CAST(enum_range(CAST(NULL AS " + to.declaration() + ")) AS text[]))"),
                    value,
                    Exprs.NULL);
        }
        return pattern == null ? value : when(matches(text, pattern), value, Exprs.NULL);
    }
}
