package io.dlproxy.rewriter.dialect.sqlserver;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** SQL Server's types. */
public final class SqlServerTypes {
    private SqlServerTypes() {}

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
    static Optional<List<ColumnType>> within(int bytes, List<ColumnType> types) {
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
