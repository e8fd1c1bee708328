package io.dlproxy.rewriter.dialect.sqlserver;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.dialect.Types;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL Server's types. */
public final class SqlServerTypes implements Types {
    @Override
    public ColumnType commonStringType(ColumnType source, ColumnType stored) {
        if (stored.kind() == Kind.BINARY) {
            boolean same = source.declaration().equals(stored.declaration()) && stored.size() != UNBOUNDED;
            return same ? stored : string("varbinary", Math.max(source.size(), stored.size()), null);
        }
        // A varchar that changes its collation may change its code page too, and lose letters on the way.
        boolean recollated = !Objects.equals(source.collation(), stored.collation());
        if (!recollated && stored.isPadded() && source.declaration().equals(stored.declaration())) {
            return stored;
        }
        String name = recollated || isUnicode(source) || isUnicode(stored) ? "nvarchar" : "varchar";
        return string(name, Math.max(source.textLength(), stored.size()), stored.collation());
    }

    @Override
    public ColumnType widerString(ColumnType stored, ColumnType source) {
        boolean unicode = isUnicode(stored) || isUnicode(source);
        if (source.size() <= stored.size() && unicode == isUnicode(stored)) {
            return stored;
        }
        int size = Math.max(stored.size(), source.size());
        boolean fixed = stored.name().matches("n?char|binary")
                && size <= (unicode ? 4000 : 8000)
                && (stored.kind() == Kind.TEXT || source.isPadded());
        return string(
                (unicode ? "n" : "") + (fixed ? "" : "var") + (stored.kind() == Kind.TEXT ? "char" : "binary"),
                size,
                stored.collation());
    }

    @Override
    public ColumnType widest(Kind kind, int scale) {
        return switch (kind) {
            case FLOAT -> of("float", 8, 53, 0, null);
            case TIMESTAMP -> fractional(kind, "datetime2", 7);
            case TIMESTAMP_TZ -> fractional(kind, "datetimeoffset", 7);
            default -> of("decimal", 17, 38, scale, null);
        };
    }

    @Override
    public boolean holds(ColumnType wide, ColumnType narrow) {
        return isCoarse(wide) ? narrow.name().equals("smalldatetime") : wide.holds(narrow);
    }

    /** A {@code datetime} of .003 becomes .0033333 when the server widens it, and .0030000 when a client does. */
    @Override
    public ColumnType comparedAs(ColumnType source, ColumnType stored, ColumnType common) {
        boolean widened = common.name().equals("datetime2") || common.name().equals("datetimeoffset");
        return isCoarse(source) && widened ? fractional(common.kind(), common.name(), 3) : common;
    }

    @Override
    public boolean widensInexactly(ColumnType type) {
        return type.name().equals("datetime");
    }

    @Override
    public boolean seeks(ColumnType value, ColumnType indexed) {
        return (indexed.kind() == Kind.TEXT || indexed.kind() == Kind.BINARY)
                ? isUnicode(value) == isUnicode(indexed)
                : Types.super.seeks(value, indexed);
    }

    /** A clustered index takes 900 bytes, and another 1,700. */
    @Override
    public Optional<List<ColumnType>> indexable(List<ColumnType> key, boolean primary) {
        return within(primary ? 900 : 1700, key);
    }

    /** A type from the figures in {@code sys.columns}, where a length is in bytes and -1 stands for MAX. */
    public static ColumnType of(String name, int length, int precision, int scale, @Nullable String collation) {
        return switch (name) {
            case "char", "varchar" -> string(name, length < 0 ? UNBOUNDED : length, collation);
            case "nchar", "nvarchar" -> string(name, length < 0 ? UNBOUNDED : length / 2, collation);
            case "binary", "varbinary" -> string(name, length < 0 ? UNBOUNDED : length, null);
            case "timestamp", "rowversion" -> string("binary", 8, null);
            case "text", "ntext" -> new ColumnType(Kind.TEXT, name, name, UNBOUNDED, 0, collation);
            case "image" -> new ColumnType(Kind.BINARY, name, name, UNBOUNDED, 0, null);
            case "bit" -> new ColumnType(Kind.BOOLEAN, name, name, 1, 0, null);
            case "tinyint", "smallint", "int", "bigint" -> new ColumnType(Kind.INTEGER, name, name, precision, 0, null);
            case "decimal", "numeric" ->
                new ColumnType(Kind.DECIMAL, name, name + "(" + precision + "," + scale + ")", precision, scale, null);
            case "money", "smallmoney" -> new ColumnType(Kind.DECIMAL, name, name, precision, scale, null);
            case "real", "float" -> new ColumnType(Kind.FLOAT, name, name, precision, 0, null);
            case "date" -> new ColumnType(Kind.DATE, name, name, 0, 0, null);
            case "datetime", "smalldatetime" -> new ColumnType(Kind.TIMESTAMP, name, name, 0, scale, null);
            case "datetime2" -> fractional(Kind.TIMESTAMP, name, scale);
            case "datetimeoffset" -> fractional(Kind.TIMESTAMP_TZ, name, scale);
            case "time" -> fractional(Kind.TIME, name, scale);
            case "vector" -> new ColumnType(Kind.OTHER, name, "vector(" + (length - 8) / 4 + ")", UNBOUNDED, 0, null);
            case "uniqueidentifier" -> new ColumnType(Kind.UUID, name, name, 0, 0, null);
            default -> new ColumnType(Kind.OTHER, name, name, UNBOUNDED, 0, null);
        };
    }

    /** A text or binary type; past the largest size that can be stated, MAX. */
    static ColumnType string(String name, int size, @Nullable String collation) {
        boolean max = size > (name.startsWith("n") ? 4000 : 8000);
        Kind kind = name.endsWith("binary") ? Kind.BINARY : Kind.TEXT;
        return new ColumnType(
                kind, name, name + "(" + (max ? "max" : size) + ")", max ? UNBOUNDED : size, 0, collation);
    }

    static ColumnType fractional(Kind kind, String name, int scale) {
        return new ColumnType(kind, name, name + "(" + scale + ")", 0, scale, null);
    }

    static boolean isUnicode(ColumnType type) {
        return type.kind() == Kind.TEXT && type.name().startsWith("n");
    }

    /** {@code datetime} counts in steps of 1/300 s and {@code smalldatetime} in minutes; neither reaches year 1. */
    static boolean isCoarse(ColumnType type) {
        return type.name().equals("datetime") || type.name().equals("smalldatetime");
    }

    /** The types, with the longest strings among them cut so that all fit into that many bytes. */
    private static Optional<List<ColumnType>> within(int bytes, List<ColumnType> types) {
        if (types.stream()
                .anyMatch(type -> type.kind() == Kind.OTHER && !type.name().equals("hierarchyid"))) {
            return Optional.empty();
        }
        return IntStream.iterate(bytes, most -> most > 1, most -> most - 1)
                .mapToObj(most -> types.stream().map(type -> cut(type, most)).toList())
                .filter(key -> key.stream().mapToLong(SqlServerTypes::bytes).sum() <= bytes)
                .findFirst();
    }

    private static ColumnType cut(ColumnType type, int bytes) {
        if ((type.kind() != Kind.TEXT && type.kind() != Kind.BINARY) || bytes(type) <= bytes) {
            return type;
        }
        String name = type.kind() == Kind.BINARY ? "varbinary" : isUnicode(type) ? "nvarchar" : "varchar";
        return string(name, isUnicode(type) ? bytes / 2 : bytes, type.collation());
    }

    /** At most; a hierarchyid is short but for trees hundreds of levels deep. */
    private static long bytes(ColumnType type) {
        return switch (type.kind()) {
            case TEXT, BINARY -> (isUnicode(type) ? 2L : 1L) * type.size();
            case DECIMAL, UUID, OTHER -> 17;
            case TIMESTAMP_TZ -> 10;
            default -> 8;
        };
    }
}
