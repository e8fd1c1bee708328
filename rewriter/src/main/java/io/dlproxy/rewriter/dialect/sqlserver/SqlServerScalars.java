package io.dlproxy.rewriter.dialect.sqlserver;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;
import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.separated;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;
import static io.dlproxy.rewriter.dialect.sqlserver.SqlServerTypes.fractional;
import static io.dlproxy.rewriter.dialect.sqlserver.SqlServerTypes.isCoarse;
import static io.dlproxy.rewriter.dialect.sqlserver.SqlServerTypes.isUnicode;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.dialect.Errors;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.dialect.SpanJoins;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class SqlServerScalars implements Scalars {
    private static final String EXACT = "Latin1_General_100_BIN2";
    private static final String TIMESTAMP = "datetime2(7)";
    private static final String INSTANT = "datetimeoffset(7)";
    private static final String UNKNOWN_ZONE =
            "SQL Server does not say which time zone `clock: local` is. Name it instead, such as `clock: W. Europe Standard Time`.";
    private static final Set<String> SERIALIZED = Set.of("geography", "geometry", "hierarchyid");

    @Override
    public ColumnType holdingStrings(ColumnType source, ColumnType stored) {
        if (stored.kind() == Kind.BINARY) {
            boolean same = source.declaration().equals(stored.declaration()) && stored.size() != UNBOUNDED;
            return same ? stored : SqlServerTypes.string("varbinary", Math.max(source.size(), stored.size()), null);
        }
        // A varchar that changes its collation may change its code page too, and lose letters on the way.
        boolean recollated = !Objects.equals(source.collation(), stored.collation());
        if (!recollated && stored.isPadded() && source.declaration().equals(stored.declaration())) {
            return stored;
        }
        String name = recollated || isUnicode(source) || isUnicode(stored) ? "nvarchar" : "varchar";
        return SqlServerTypes.string(name, Math.max(source.textLength(), stored.size()), stored.collation());
    }

    @Override
    public ColumnType widest(Kind kind, int scale) {
        return switch (kind) {
            case FLOAT -> SqlServerTypes.of("float", 8, 53, 0, null);
            case TIMESTAMP -> fractional(kind, "datetime2", 7);
            case TIMESTAMP_TZ -> fractional(kind, "datetimeoffset", 7);
            default -> SqlServerTypes.of("decimal", 17, 38, scale, null);
        };
    }

    @Override
    public boolean holds(ColumnType wide, ColumnType narrow) {
        return isCoarse(wide) ? narrow.name().equals("smalldatetime") : wide.holds(narrow);
    }

    /** A clustered index takes 900 bytes, and another 1,700. */
    @Override
    public Optional<List<ColumnType>> indexable(List<ColumnType> key, boolean primary) {
        return SqlServerTypes.within(primary ? 900 : 1700, key);
    }

    @Override
    public Expr uuid(Digest digest) {
        return cast(digest.bytes(), "uniqueidentifier");
    }

    /** A {@code datetime} of .003 becomes .0033333 when the server widens it, and .0030000 when a client does. */
    @Override
    public ColumnType comparedAs(ColumnType source, ColumnType stored, ColumnType held) {
        boolean widened = held.name().equals("datetime2") || held.name().equals("datetimeoffset");
        return isCoarse(source) && widened ? fractional(held.kind(), held.name(), 3) : held;
    }

    /**
     * Under a SQL_ collation, an nvarchar value converts a varchar key, whose index then finds nothing. Comparing them as
     * varchar would lose rows, as only Unicode takes ss for a sharp s, and a number matches with leading zeros. So the key
     * must only start like a Unicode value, up to the first character for which the rules differ.
     */
    @Override
    public Expr mayEqual(Expr key, ColumnType type, Expr value) {
        if (isUnicode(type) || !String.valueOf(type.collation()).startsWith("SQL_Latin1_General_CP1_")) {
            return Exprs.TRUE;
        }
        Expr text = sql("RTRIM(CONCAT(", value, ", ''))");
        Expr marked = sql("UPPER(", collate(text, EXACT), ")");
        for (String ligature : List.of("SS", "AE", "OE", "TH")) {
            marked = sql("REPLACE(", marked, ", '" + ligature + "', '!')");
        }
        Expr start = sql("LEFT(", text, ", PATINDEX('%[^0-9A-Z ./:_-]%', ", marked, " + '!') - 1)");
        Expr isUnicode = Exprs.eq(sql("DATALENGTH(RIGHT(CONCAT(", value, ", 'x'), 1))"), Exprs.number(2));
        Expr pattern = Exprs.when(isUnicode, sql("REPLACE(CAST(", start, " AS varchar(900)), '_', '!_')"), sql("''"));
        return Exprs.predicate(key, " LIKE ", pattern, " + '%' ESCAPE '!'");
    }

    @Override
    public boolean seeks(ColumnType value, ColumnType indexed) {
        return (indexed.kind() == Kind.TEXT || indexed.kind() == Kind.BINARY)
                ? isUnicode(value) == isUnicode(indexed)
                : Scalars.super.seeks(value, indexed);
    }

    @Override
    public Expr collate(Expr text, @Nullable String collation) {
        return collation == null ? text : infix(text, " COLLATE " + collation);
    }

    @Override
    public Expr text(Expr value, ColumnType type) {
        String target =
                SqlServerTypes.string("nvarchar", type.textLength(), null).declaration();
        Expr text = switch (type.kind()) {
            case TEXT -> unicode(value, type);
            case FLOAT -> sql("CONVERT(" + target + ", ", value, ", 3)"); // all 17 digits, where the default gives 6
            case BINARY -> hex(plainBytes(comparable(value, type), type), type.size());
            case OTHER -> other(value, type);
            case DECIMAL -> cast(type.name().endsWith("money") ? cast(value, "decimal(19,4)") : value, target);
            default -> cast(isCoarse(type) ? cast(value, "datetime2(3)") : value, target);
        };
        return type.kind() == Kind.TEXT || type.kind() == Kind.OTHER
                ? collate(Exprs.without(" COLLATE ", text), EXACT)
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

    @Override
    public Expr comparable(Expr value, ColumnType type) {
        if (type.kind() == Kind.OTHER) {
            return text(value, type);
        }
        return type.name().equals("image") ? cast(value, "varbinary(max)") : value;
    }

    /** A {@code binary(8)} may be a {@code rowversion}, which cannot be converted to text directly. */
    private static Expr plainBytes(Expr value, ColumnType type) {
        return type.declaration().equals("binary(8)") ? cast(value, "varbinary(8)") : value;
    }

    @Override
    public Expr anyDiffers(List<Compared> pairs) {
        if (pairs.isEmpty()) {
            return Exprs.FALSE;
        }
        return ne(when(and(pairs.stream().map(this::same).toList()), number(0), number(1)), number(0));
    }

    /** {@code =} ignores trailing blanks and zero bytes under every collation, and a timestamp's offset. */
    private Expr same(Compared pair) {
        String measure = switch (pair.type().kind()) {
            case TEXT, BINARY, OTHER -> pair.padded() ? null : "DATALENGTH(";
            case TIMESTAMP_TZ -> "DATEPART(tzoffset, ";
            default -> null;
        };
        Expr equal = and(
                pair.type().kind() == Kind.TEXT
                        ? eq(text(pair.left(), pair.type()), text(pair.right(), pair.type()))
                        : eq(pair.left(), pair.right()),
                measure == null ? Exprs.TRUE : eq(sql(measure, pair.left(), ")"), sql(measure, pair.right(), ")")));
        return pair.nullable() ? or(equal, and(isNull(pair.left()), isNull(pair.right()))) : equal;
    }

    @Override
    public Expr tryCast(Expr value, ColumnType from, ColumnType to) {
        if (to.kind() == Kind.TIMESTAMP_TZ && !to.declaration().equals(to.name())) {
            // Only the step to the type can fail, and not that to its scale.
            ColumnType unscaled = new ColumnType(to.kind(), to.name(), to.name(), 0, 7, null);
            return cast(from.kind() == to.kind() ? value : tryCast(value, from, unscaled), to.declaration());
        }
        Expr castable = value;
        if (!convertsDirectly(from, to)) {
            castable = text(value, from);
        } else if (from.name().equals("image")) {
            castable = comparable(value, from);
        }
        // TRY_CAST fails on some long texts, where CAST only cuts.
        if (to.kind() == Kind.TEXT || to.kind() == Kind.BINARY) {
            return cast(castable, to.declaration());
        }
        if (from.isRelated(to)
                || from.kind() == Kind.BINARY
                || to.kind() == Kind.OTHER
                || from.name().equals("sql_variant")) {
            return tryCast(castable, to.declaration());
        }
        Expr text = cast(castable, "nvarchar(100)");
        // Only the finest timestamp reads a date alike in every language.
        return tryCast(isCoarse(to) ? tryCast(text, TIMESTAMP) : text, to.declaration());
    }

    private static Expr tryCast(Expr value, String type) {
        return sql("TRY_CAST(", value, " AS " + type + ")");
    }

    /** For the other pairs even TRY_CAST may not compile, so they go by way of text. */
    private static boolean convertsDirectly(ColumnType from, ColumnType to) {
        Set<Kind> kinds = EnumSet.of(from.kind(), to.kind());
        if (from.name().equals("sql_variant") || to.name().equals("sql_variant")) {
            return !(from.kind() == Kind.OTHER && to.kind() == Kind.OTHER)
                    && Stream.of(from, to).noneMatch(type -> type.kind() != Kind.OTHER && type.size() == UNBOUNDED);
        }
        return from.isRelated(to)
                || EnumSet.of(Kind.TEXT, Kind.BINARY).containsAll(kinds)
                || (kinds.contains(Kind.BINARY) && (kinds.contains(Kind.INTEGER) || kinds.contains(Kind.UUID)));
    }

    @Override
    public boolean widensInexactly(ColumnType type) {
        return type.name().equals("datetime");
    }

    @Override
    public Expr asWidened(Expr timestamp) {
        Expr coarse = sql("TRY_CAST(", timestamp, " AS datetime)");
        return when(eq(cast(coarse, "datetime2(3)"), timestamp), cast(coarse, TIMESTAMP), timestamp);
    }

    /** A cast alone would drop an offset. After one, only its text tells whether the value had any. */
    @Override
    public Expr moment(Expr value, Clock clock, boolean inUtc) {
        Expr instant = cast(value, INSTANT);
        if (clock.isUtc()) {
            return toLocal(instant, clock);
        }
        Expr text = cast(value, "nvarchar(50)");
        Expr converted = clock.equals(Clock.LOCAL)
                ? cast(
                        errors().raise(concat(
                                List.of(
                                        string(DlproxyException.PREFIX + "the moment "),
                                        text,
                                        string(" has an offset, but " + UNKNOWN_ZONE
                                                + ErrorCode.INVALID_CATALOG.suffix())),
                                0)),
                        "datetime")
                : toLocal(instant, clock);
        return when(Exprs.predicate(collate(text, EXACT), " LIKE '%:%[-+Z]%'"), converted, cast(value, TIMESTAMP));
    }

    @Override
    public Expr notDistinct(Expr a, Expr b) {
        return or(eq(a, b), and(isNull(a), isNull(b)));
    }

    /** {@code +} cuts at 4,000 characters unless it starts from a MAX type, which is slow where it is not needed. */
    @Override
    public Expr concat(List<Expr> texts, long length) {
        List<Expr> all = new ArrayList<>(texts);
        if (length > 4000) {
            all.set(0, cast(all.get(0), "nvarchar(max)"));
        }
        return infix(separated(" + ", all));
    }

    @Override
    public Expr lengthText(Expr text) {
        return cast(sql("DATALENGTH(", text, ")"), "nvarchar(10)");
    }

    @Override
    public Expr length(Expr text) {
        return sql("LEN(", text, ")");
    }

    @Override
    public Digest md5(Expr text) {
        Expr bytes = cast(sql("HASHBYTES('MD5', ", text, ")"), "binary(16)");
        return new Digest(bytes, hex(bytes, 16));
    }

    @Override
    public Digest md5OfUtf16(Expr text) {
        return md5(text);
    }

    /** Only the collation is added: it changes no byte of an nvarchar, and lets any two columns be concatenated. */
    @Override
    public Expr defaultText(Expr value, ColumnType type) {
        Expr source = switch (type.name()) {
            case "xml", "vector", "json" -> cast(value, "nvarchar(max)");
            case "image" -> comparable(value, type);
            default -> plainBytes(value, type);
        };
        return collate(sql("CONVERT(nvarchar(100), ", source, ")"), EXACT);
    }

    @Override
    public Expr hex(Expr bytes, int length) {
        String target = SqlServerTypes.string("nvarchar", (int) Math.min(2L * length, UNBOUNDED), null)
                .declaration();
        return sql("CONVERT(" + target + ", ", bytes, ", 2)");
    }

    @Override
    public Expr timestamp(Expr value, ColumnType type) {
        if (type.kind() == Kind.TIMESTAMP_TZ) {
            return toLocal(value, Clock.UTC);
        }
        if (type.declaration().equals(TIMESTAMP)) {
            return value;
        }
        return cast(type.name().equals("datetime") ? cast(value, "datetime2(3)") : value, TIMESTAMP);
    }

    @Override
    public Expr earliest() {
        return cast(string("0001-01-01 00:00:00"), TIMESTAMP);
    }

    @Override
    public Expr now(Clock clock) {
        if (clock.equals(Clock.LOCAL)) {
            return sql("SYSDATETIME()");
        }
        return clock.isUtc() ? sql("SYSUTCDATETIME()") : toLocal(toInstant(now(Clock.UTC), Clock.UTC), clock);
    }

    @Override
    public Expr plus(Expr timestamp, Duration time) {
        return sql(
                "DATEADD("
                        + (time.toNanosPart() == 0
                                ? "second, " + time.toSeconds()
                                : "microsecond, " + time.toNanos() / 1000)
                        + ", ",
                timestamp,
                ")");
    }

    @Override
    public Expr toInstant(Expr timestamp, Clock clock) {
        return clock.isUtc() ? cast(timestamp, INSTANT) : inZone(timestamp, clock);
    }

    @Override
    public Expr toLocal(Expr instant, Clock clock) {
        return cast(atOffsetOf(instant, clock), TIMESTAMP);
    }

    @Override
    public Expr atOffsetOf(Expr instant, Clock clock) {
        return clock.isUtc() ? sql("SWITCHOFFSET(", instant, ", '+00:00')") : inZone(instant, clock);
    }

    private static Expr inZone(Expr value, Clock clock) {
        if (!clock.isWindowsName()) {
            throw DlproxyException.ofCatalog(
                    clock.equals(Clock.LOCAL)
                            ? "a timestamp with an offset meets one without, but " + UNKNOWN_ZONE
                            : "SQL Server does not know the time zone " + clock.zone()
                                    + ". Give `clock:` its name in sys.time_zone_info, such as W. Europe Standard Time.");
        }
        return infix(value, " AT TIME ZONE ", string(clock.zone()));
    }

    /** 0001-01-01 is a Monday, so weeks are counted from it and not by {@code DATEFIRST}. */
    @Override
    public Expr truncate(Expr timestamp, Interval interval) {
        Expr day = cast(timestamp, "date");
        Expr midnight = cast(day, TIMESTAMP);
        return switch (interval) {
            case HOUR -> sql("DATEADD(hour, DATEPART(hour, ", timestamp, "), ", midnight, ")");
            case DAY -> midnight;
            case WEEK ->
                sql("DATEADD(day, -(DATEDIFF(day, CAST('0001-01-01' AS date), ", day, ") % 7), ", midnight, ")");
            case MONTH -> sql("DATEADD(day, 1 - DATEPART(day, ", day, "), ", midnight, ")");
        };
    }

    @Override
    public Errors errors() {
        return new SqlServerErrors();
    }

    @Override
    public SpanJoins spanJoins() {
        return new SqlServerSpanJoins();
    }
}
