package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Errors;
import io.dlproxy.rewriter.dialect.SpanJoins;
import io.dlproxy.rewriter.dialect.StandardScalars;
import io.dlproxy.rewriter.lexer.Operand;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class PostgresScalars extends StandardScalars {
    @Override
    public ColumnType holdingStrings(ColumnType source, ColumnType stored) {
        String unbounded = stored.declaration().replaceFirst("\\(\\d+\\)$", "");
        return new ColumnType(
                stored.kind(),
                stored.name(),
                stored.isPadded() ? "bpchar" : unbounded,
                UNBOUNDED,
                0,
                stored.collation());
    }

    @Override
    public ColumnType widest(Kind kind, int scale) {
        return switch (kind) {
            case FLOAT -> new ColumnType(kind, "float8", "double precision", 53, 0, null);
            case TIMESTAMP -> new ColumnType(kind, "timestamp", "timestamp", 0, 6, null);
            case TIMESTAMP_TZ -> new ColumnType(kind, "timestamptz", "timestamptz", 0, 6, null);
            default -> new ColumnType(Kind.DECIMAL, "numeric", "numeric", UNBOUNDED, UNBOUNDED, null);
        };
    }

    @Override
    public Expr collate(Expr text, @Nullable String collation) {
        return collation == null ? text : infix(text, " COLLATE " + collation);
    }

    /** The planner takes a unique column for unique in any collation, and stops a join at its first match. */
    @Override
    public Expr recollate(Expr text, ColumnType type) {
        return collate(cast(infix(text, " || ''"), type.declaration()), type.collation());
    }

    @Override
    protected Expr bytewise(Expr value, ColumnType type) {
        boolean plain = type.name().equals("text") || type.name().equals("varchar");
        return collate(plain ? value : cast(value, "text"), "\"C\"");
    }

    @Override
    public Expr text(Expr value, ColumnType type) {
        return super.text(
                type.name().equals("money") ? cast(value, "numeric") : value, type); // money's text is the locale's
    }

    /** A cast from text is no constant to the planner, which would read it again for each row. */
    @Override
    protected Expr once(Expr value) {
        return sql("(SELECT ", value, ")");
    }

    /** A plain cast follows the session's DateStyle, and JSON does not. */
    @Override
    protected Expr isoText(Expr moment) {
        return sql("translate(CAST(to_json(", moment, ") AS text), 'T\"', ' ')");
    }

    @Override
    protected boolean nestsInstants(ColumnType type) {
        return type.name().matches("_timestamptz|_?tstz(multi)?range");
    }

    /** These types quote each finite timestamp, and nothing else but the ranges in an array. */
    @Override
    protected Expr withInstantsAsText(Expr value, ColumnType type) {
        Expr instant = toLocal(cast(sql("part[1]"), "timestamptz"), Clock.UTC);
        return sql(
                "(SELECT string_agg(COALESCE(regexp_replace(",
                isoText(instant),
                ", '( BC)?$', '+00\\1') || part[2], part[3]), '' ORDER BY n) FROM regexp_matches(",
                cast(value, "text"),
                ", '(?<=\")([[:alnum:]][^\"\\\\,]*:[^\"\\\\,]*)(\\\\?\")|(.)', 'g') WITH ORDINALITY AS parts (part, n))");
    }

    /** As numbers, 1.0 equals 1.00 and 0 equals -0. */
    @Override
    public Expr anyDiffers(List<Compared> pairs) {
        return super.anyDiffers(pairs.stream()
                .flatMap(pair -> Stream.concat(
                        Stream.of(pair),
                        detail(pair.type()).stream()
                                .map(of -> new Compared(
                                        of.apply(pair.left()), of.apply(pair.right()), ColumnType.INT, false, true))))
                .toList());
    }

    /** What tells apart values of the type that are equal. */
    private static Optional<UnaryOperator<Expr>> detail(ColumnType type) {
        if (type.hasOwnScale()) {
            return Optional.of(number -> sql("scale(", number, ")"));
        }
        return type.kind() == Kind.FLOAT
                ? Optional.of(number -> when(Exprs.eq(number, Exprs.number(0)), cast(number, "text"), Exprs.NULL))
                : Optional.empty();
    }

    @Override
    public Expr exactCast(Expr value, ColumnType from, ColumnType to) {
        return PostgresCasts.exact(value, from, to);
    }

    @Override
    public Expr tryCast(Expr value, ColumnType from, ColumnType to) {
        if (from.isRelated(to)) {
            return from.kind().isNumber() ? PostgresCasts.ifInRange(value, from, to) : cast(value, to.declaration());
        }
        if (from.declaration().endsWith("[]") && to.declaration().endsWith("[]")) {
            return cast(value, to.declaration());
        }
        return PostgresCasts.ifReadable(from.kind() == Kind.BINARY ? cast(value, "text") : text(value, from), to);
    }

    @Override
    protected Expr unhex(Expr digits) {
        return sql("decode(", digits, ", 'hex')");
    }

    @Override
    public Digest md5OfUtf16(Expr text) {
        String units = utf16Hex(unit -> "lpad(to_hex(" + unit + "), 4, '0')");
        Expr digits = sql(
                "(SELECT string_agg(" + units + ", '' ORDER BY n) FROM unnest(string_to_array(",
                text,
                ", NULL)) WITH ORDINALITY AS letters (letter, n), ascii(letter) AS c)");
        return md5(unhex(digits));
    }

    @Override
    public Expr hex(Expr bytes, int length) {
        return sql("upper(encode(", bytes, ", 'hex'))");
    }

    @Override
    public Expr statementTime(Clock clock) {
        return toLocal(sql("statement_timestamp()"), clock);
    }

    /** Clients overwrite TimeZone as they connect, and only a superuser can read the server's own. Its log's is the same by default. */
    @Override
    protected Expr serverZone() {
        return sql(
                "COALESCE((SELECT substr(setting, 10) FROM pg_catalog.pg_db_role_setting, unnest(setconfig) AS setting"
                        + " WHERE setrole = 0 AND setting ILIKE 'timezone=%' AND setdatabase IN (0, (SELECT oid FROM pg_catalog.pg_database"
                        + " WHERE datname = current_database())) ORDER BY setdatabase DESC LIMIT 1), current_setting('log_timezone'))");
    }

    @Override
    protected Expr matches(Expr text, String pattern) {
        return PostgresCasts.matches(text, pattern);
    }

    /** Each LAG unpacks the whole row, so one for all columns is faster. Records take NULL for equal to NULL. */
    @Override
    public List<Operand> bundled(List<Operand> operands) {
        List<Expr> values = operands.stream()
                .flatMap(operand -> Stream.concat(
                        Stream.of(unpadded(operand.value(), operand.padded())),
                        detail(operand.type()).map(of -> of.apply(operand.value())).stream()))
                .toList();
        ColumnType row = new ColumnType(Kind.OTHER, "record", "record", UNBOUNDED, 0, null);
        return values.size() < 2
                ? operands
                : List.of(new Operand(sql("ROW(", Exprs.separated(", ", values), ")"), "row", row, false));
    }

    @Override
    public Errors errors() {
        return new PostgresErrors();
    }

    @Override
    public SpanJoins spanJoins() {
        return new PostgresSpanJoins();
    }
}
