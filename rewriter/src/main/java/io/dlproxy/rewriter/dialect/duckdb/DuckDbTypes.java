package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.dialect.Types;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class DuckDbTypes implements Types {

    /** A field's name before its type, or else an enum's label, to pass over that. */
    private static final Pattern FIELD =
            Pattern.compile("'[^']*'|(?:(?:STRUCT|UNION)\\(|, )(\"(?:[^\"]|\"\")*\"|\\w+) (?!WITH )");

    private static final Pattern TAGGED = Pattern.compile("UNION\\(|\\bVARIANT\\b");

    static ColumnType of(String declaration, @Nullable String collation) {
        String name = Names.fold(declaration);
        if (name.matches("decimal\\(\\d+,\\d+\\)")) {
            int comma = name.indexOf(',');
            int size = Integer.parseInt(name, "decimal(".length(), comma, 10);
            return new ColumnType(
                    Kind.DECIMAL,
                    "decimal",
                    declaration,
                    size,
                    Integer.parseInt(name, comma + 1, name.length() - 1, 10),
                    null);
        }
        Kind kind = switch (name.replaceFirst("^u(?=.*int)", "")) {
            case "boolean" -> Kind.BOOLEAN;
            case "tinyint", "smallint", "integer", "bigint", "hugeint" -> Kind.INTEGER;
            case "float", "double" -> Kind.FLOAT;
            case "date" -> Kind.DATE;
            case "timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns" -> Kind.TIMESTAMP;
            case "timestamp with time zone" -> Kind.TIMESTAMP_TZ;
            case "time" -> Kind.TIME;
            case "varchar" -> Kind.TEXT;
            case "blob" -> Kind.BINARY;
            case "uuid" -> Kind.UUID;
            default -> Kind.OTHER;
        };
        int size = switch (name) {
            case "boolean" -> 1;
            case "tinyint", "utinyint" -> 3;
            case "smallint", "usmallint" -> 5;
            case "integer", "uinteger" -> 10;
            case "bigint" -> 19;
            case "ubigint" -> 20;
            case "hugeint", "uhugeint" -> 39;
            case "float" -> 24;
            case "double" -> 53;
            default -> UNBOUNDED;
        };
        int scale = switch (name) {
            case "timestamp_ms" -> 3;
            case "timestamp", "timestamp with time zone", "time" -> 6;
            case "timestamp_ns" -> 9;
            default -> 0;
        };
        return new ColumnType(kind, name, declaration, size, scale, kind == Kind.TEXT ? collation : null);
    }

    @Override
    public ColumnType commonStringType(ColumnType source, ColumnType stored) {
        return stored;
    }

    @Override
    public ColumnType widest(Kind kind, int scale) {
        return of(
                switch (kind) {
                    case FLOAT -> "DOUBLE";
                    case TIMESTAMP -> "TIMESTAMP";
                    case TIMESTAMP_TZ -> "TIMESTAMP WITH TIME ZONE";
                    default -> "DECIMAL(38," + scale + ")";
                },
                null);
    }

    @Override
    public boolean covers(ColumnType wide, ColumnType narrow) {
        if (wide.name().startsWith("u")) {
            return narrow.kind() == Kind.BOOLEAN || narrow.name().startsWith("u");
        }
        return !wide.name().equals("timestamp_ns") && Types.super.covers(wide, narrow);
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
}
