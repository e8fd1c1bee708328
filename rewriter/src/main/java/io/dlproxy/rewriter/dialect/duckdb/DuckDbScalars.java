package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.separated;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Errors;
import io.dlproxy.rewriter.dialect.SpanJoins;
import io.dlproxy.rewriter.dialect.StandardScalars;
import io.dlproxy.rewriter.dialect.StandardSyntax;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class DuckDbScalars extends StandardScalars {
    /** A field's name before its type, or else an enum's label, to pass over that. */
    private static final Pattern FIELD =
            Pattern.compile("'[^']*'|(?:(?:STRUCT|UNION)\\(|, )(\"(?:[^\"]|\"\")*\"|\\w+) (?!WITH )");

    private static final Pattern TAGGED = Pattern.compile("UNION\\(|\\bVARIANT\\b");

    @Override
    public ColumnType holdingStrings(ColumnType source, ColumnType stored) {
        return stored;
    }

    @Override
    public ColumnType widest(Kind kind, int scale) {
        return DuckDbColumns.type(
                switch (kind) {
                    case FLOAT -> "DOUBLE";
                    case TIMESTAMP -> "TIMESTAMP";
                    case TIMESTAMP_TZ -> "TIMESTAMP WITH TIME ZONE";
                    default -> "DECIMAL(38," + scale + ")";
                },
                null);
    }

    @Override
    public Expr collate(Expr text, @Nullable String collation) {
        return infix(text, " COLLATE " + new StandardSyntax().quote(collation == null ? "binary" : collation));
    }

    @Override
    protected Expr bytewise(Expr value, ColumnType type) {
        return collate(type.kind() == Kind.TEXT ? value : cast(value, "text"), null);
    }

    @Override
    protected boolean nestsInstants(ColumnType type) {
        return type.kind() == Kind.OTHER && type.declaration().contains(NestedInstants.INSTANT);
    }

    @Override
    protected Expr withInstantsAsText(Expr value, ColumnType type) {
        return new NestedInstants(instant -> when(
                        Exprs.predicate("isfinite(", instant, ")"),
                        text(instant, widest(Kind.TIMESTAMP_TZ, 0)),
                        cast(instant, "text")))
                .replace(value, type.declaration());
    }

    @Override
    protected Expr unhex(Expr digits) {
        return sql("unhex(", digits, ")");
    }

    /** {@code concat} passes over NULLs. Outside a COALESCE, each text is worked out only once. */
    @Override
    public Expr lengthPrefixed(List<Spelled> values) {
        return sql(
                "concat(",
                separated(
                        ", ",
                        values.stream()
                                .flatMap(value -> Stream.of(
                                        sql("length(", value.text(), ")"),
                                        when(isNull(value.value()), string("-"), string(":")),
                                        value.text()))
                                .toList()),
                ")");
    }

    @Override
    public Digest md5OfUtf16(Expr text) {
        String units = utf16Hex(unit -> "printf('%04x', " + unit + ")");
        return md5(sql(
                "unhex(array_to_string([" + units + " FOR c IN [unicode(letter) FOR letter IN string_split(",
                text,
                ", '')]], ''))"));
    }

    @Override
    public Expr hex(Expr bytes, int length) {
        return sql("hex(", bytes, ")");
    }

    /** AT TIME ZONE is slow, and counts years in the calendar of the process's locale. */
    @Override
    public Expr toLocal(Expr instant, Clock clock) {
        return clock.isUtc() ? sameMicroseconds(instant, "timestamp") : super.toLocal(instant, clock);
    }

    @Override
    public Expr toInstant(Expr timestamp, Clock clock) {
        return clock.isUtc() ? sameMicroseconds(timestamp, "timestamptz") : super.toInstant(timestamp, clock);
    }

    /** Infinity has no epoch. */
    private static Expr sameMicroseconds(Expr value, String type) {
        return Exprs.coalesce(sql("make_" + type + "(epoch_us(", value, "))"), cast(value, type));
    }

    /** DuckDB's server is this machine, whose zone a process's TZ or user.timezone would hide. Windows has no such link. */
    @Override
    protected Expr serverZone() {
        try {
            String file = Files.readSymbolicLink(Path.of("/etc/localtime")).toString();
            return string(file.replaceFirst(".*/zoneinfo[^/]*/(posix/)?", ""));
        } catch (IOException noLink) {
            return string(ZoneId.systemDefault().getId());
        }
    }

    @Override
    protected Expr matches(Expr text, String pattern) {
        return Exprs.predicate("regexp_full_match(", text, ", ", string(pattern), ")");
    }

    @Override
    public boolean covers(ColumnType wide, ColumnType narrow) {
        if (wide.name().startsWith("u")) {
            return narrow.kind() == Kind.BOOLEAN || narrow.name().startsWith("u");
        }
        return !wide.name().equals("timestamp_ns") && super.covers(wide, narrow);
    }

    /** TRY_CAST alone misses some overflows, and reads no date without its hyphens. */
    @Override
    public Expr tryCast(Expr value, ColumnType from, ColumnType to) {
        Expr readable = from.kind() == Kind.TEXT && to.kind().isMoment()
                ? sql("regexp_replace(", value, ", '^([0-9]{4})([0-9]{2})([0-9]{2})', '\\1-\\2-\\3')")
                : value;
        return sql(
                "TRY(",
                from.isRelated(to)
                        ? exactCast(value, from, to)
                        : sql("TRY_CAST(", readable, " AS " + to.declaration() + ")"),
                ")");
    }

    @Override
    public Expr exactCast(Expr value, ColumnType from, ColumnType to) {
        // Timestamps of other precisions convert only by way of the plain one.
        boolean bothRare = from.name().startsWith("timestamp_") && to.name().startsWith("timestamp_");
        // A float is scaled to a decimal in its own few digits.
        boolean scalesFloat = from.name().equals("float") && to.kind() == Kind.DECIMAL;
        return super.exactCast(
                bothRare ? cast(value, "timestamp") : scalesFloat ? cast(value, "double") : value, from, to);
    }

    @Override
    public List<String> fields(ColumnType type) {
        return FIELD.matcher(type.declaration())
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .map(name -> name.replaceFirst("^\"(.*)\"$", "$1"))
                .toList();
    }

    /** The text of a union or a variant does not say which type its value has. */
    @Override
    public boolean hasAmbiguousText(ColumnType type) {
        return TAGGED.matcher(type.declaration()).find();
    }

    @Override
    public Expr comparable(Expr value, ColumnType type) {
        Expr text = super.comparable(value, type);
        if (!hasAmbiguousText(type)) {
            return text;
        }
        return infix(
                text,
                " || ",
                type.name().equals("variant") ? sql("variant_typeof(", value, ")") : sql("to_json(", value, ")"));
    }

    @Override
    public Errors errors() {
        return new DuckDbErrors();
    }

    @Override
    public SpanJoins spanJoins() {
        return new DuckDbSpanJoins();
    }
}
