package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.dialect.Types;
import org.jspecify.annotations.Nullable;

final class PostgresTypes implements Types {

    /** {@code modifier} is the typmod, in which PostgreSQL packs length, precision and scale, or -1. */
    static ColumnType of(String name, String declaration, int modifier, @Nullable String collation) {
        Kind kind = switch (name) {
            case "bool" -> Kind.BOOLEAN;
            case "int2", "int4", "int8" -> Kind.INTEGER;
            case "numeric", "money" -> Kind.DECIMAL;
            case "float4", "float8" -> Kind.FLOAT;
            case "date" -> Kind.DATE;
            case "timestamp" -> Kind.TIMESTAMP;
            case "timestamptz" -> Kind.TIMESTAMP_TZ;
            case "time" -> Kind.TIME;
            case "text", "varchar", "bpchar", "citext" -> Kind.TEXT;
            case "bytea" -> Kind.BINARY;
            case "uuid" -> Kind.UUID;
            default -> Kind.OTHER;
        };
        int size = switch (name) {
            case "bool" -> 1;
            case "int2" -> 5;
            case "int4" -> 10;
            case "int8", "money" -> 19;
            case "float4" -> 24;
            case "float8" -> 53;
            case "numeric" -> modifier < 0 ? UNBOUNDED : (modifier - 4) >> 16;
            case "varchar", "bpchar" -> modifier < 0 ? UNBOUNDED : modifier - 4;
            default -> UNBOUNDED;
        };
        int scale = switch (name) {
            case "money" -> 2;
            case "numeric" -> modifier < 0 ? UNBOUNDED : (modifier - 4) << 21 >> 21;
            case "timestamp", "timestamptz", "time" -> modifier < 0 ? 6 : modifier;
            default -> 0;
        };
        return new ColumnType(kind, name, declaration, size, scale, collation);
    }

    @Override
    public ColumnType commonStringType(ColumnType source, ColumnType stored) {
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
    public ColumnType widerString(ColumnType stored, ColumnType source) {
        if (source.size() <= stored.size()) {
            return stored;
        }
        String length = source.size() == UNBOUNDED ? "" : "(" + source.size() + ")";
        return source.name().equals("text") && !stored.isPadded()
                ? new ColumnType(Kind.TEXT, "text", "text", UNBOUNDED, 0, stored.collation())
                : new ColumnType(
                        Kind.TEXT,
                        stored.name(),
                        (stored.isPadded() ? "bpchar" : "character varying") + length,
                        source.size(),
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
}
