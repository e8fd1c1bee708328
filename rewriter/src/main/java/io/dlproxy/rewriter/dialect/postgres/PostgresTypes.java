package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.dialect.Types;

final class PostgresTypes implements Types {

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
    public ColumnType widest(Kind kind, int scale) {
        return switch (kind) {
            case FLOAT -> new ColumnType(kind, "float8", "double precision", 53, 0, null);
            case TIMESTAMP -> new ColumnType(kind, "timestamp", "timestamp", 0, 6, null);
            case TIMESTAMP_TZ -> new ColumnType(kind, "timestamptz", "timestamptz", 0, 6, null);
            default -> new ColumnType(Kind.DECIMAL, "numeric", "numeric", UNBOUNDED, UNBOUNDED, null);
        };
    }
}
