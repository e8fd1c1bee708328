package io.dlproxy.rewriter.ddl;

import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Index;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Types;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the type that a column needs to hold its own values and its source's. It stays in its family: a PSA may well
 * keep as a number or date what its source delivers as text, and a load checks each such value.
 */
record Widening(Types types) {
    /** Absent if the column is wide enough, or no type of its family is. */
    Optional<ColumnType> of(Table table, Column column, ColumnType source) {
        Optional<ColumnType> wanted = wider(column.type(), source);
        for (Index index : table.indexes()) {
            int place = index.columns().indexOf(column);
            if (place >= 0) {
                wanted = wanted.flatMap(type -> types.indexable(
                                index.columns().stream()
                                        .map(part -> part.equals(column) ? type : part.type())
                                        .toList(),
                                index.primary()))
                        .map(key -> key.get(place))
                        .filter(type ->
                                !isString(type) || type.size() >= column.type().size());
            }
        }
        return wanted.filter(type -> !type.declaration().equals(column.type().declaration()));
    }

    private Optional<ColumnType> wider(ColumnType stored, ColumnType source) {
        if (isString(stored) && stored.kind() == source.kind()) {
            return Optional.of(types.widerString(stored, source));
        }
        // The engine would give stored times the session's zone, and a flag is one by design.
        boolean gainsZone = source.kind() == Kind.TIMESTAMP_TZ && stored.kind() != Kind.TIMESTAMP_TZ;
        if (!stored.isRelated(source) || stored.kind() == Kind.BOOLEAN || gainsZone || keeps(stored, source)) {
            return Optional.empty();
        }
        Kind kind = Collections.max(List.of(stored.kind(), source.kind()));
        return Stream.of(
                        source,
                        kind == Kind.INTEGER || kind == Kind.DECIMAL ? decimal(stored, source) : types.widest(kind, 0))
                .filter(type -> type.isRelated(stored) && keeps(type, stored) && keeps(type, source))
                .findFirst();
    }

    /** With the digits of both, on either side of the point. */
    private ColumnType decimal(ColumnType a, ColumnType b) {
        int scale = Math.max(a.scale(), b.scale());
        long size = (long) Math.max(a.size() - a.scale(), b.size() - b.scale()) + scale;
        ColumnType widest = types.widest(Kind.DECIMAL, scale);
        return size >= Math.min(widest.size(), 1000)
                ? widest
                : new ColumnType(
                        Kind.DECIMAL,
                        widest.name(),
                        widest.name() + "(" + size + "," + scale + ")",
                        (int) size,
                        scale,
                        null);
    }

    private boolean keeps(ColumnType wide, ColumnType narrow) {
        return wide.declaration().equalsIgnoreCase(narrow.declaration())
                || (types.holds(wide, narrow) && types.covers(wide, narrow));
    }

    private static boolean isString(ColumnType type) {
        return type.kind() == Kind.TEXT || type.kind() == Kind.BINARY;
    }
}
