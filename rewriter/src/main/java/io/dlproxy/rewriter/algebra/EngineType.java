package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.table.ColumnType;
import java.nio.charset.Charset;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * A column's type as Calcite sees it. It keeps the engine's own name and collation, by which rules tell whether a
 * predicate means the same for two values. A computed value whose type no rule needs has the type ANY.
 */
public final class EngineType extends AbstractSqlType {
    private static final long serialVersionUID = 1L;

    private final transient ColumnType type;

    EngineType(ColumnType type, boolean nullable) {
        super(nameOf(type.kind()), nullable, null);
        this.type = type;
        computeDigest();
    }

    /** Whether every comparison with a third value gives the same for equal values of the two types. */
    public static boolean compareAlike(RelDataType a, RelDataType b) {
        if (!(a instanceof EngineType first && b instanceof EngineType second)
                || first.type.kind() != second.type.kind()) {
            return false;
        }
        return switch (first.type.kind()) {
            case INTEGER -> true;
            case TEXT ->
                first.type.name().equals(second.type.name())
                        && Objects.equals(first.type.collation(), second.type.collation());
            default -> first.type.declaration().equals(second.type.declaration());
        };
    }

    EngineType withNullability(boolean nullable) {
        return nullable == isNullable ? this : new EngineType(type, nullable);
    }

    /** Calcite insists on one of its own for text. Nothing here compares by it. */
    @Override
    public @Nullable SqlCollation getCollation() {
        return type.kind() == ColumnType.Kind.TEXT ? SqlCollation.IMPLICIT : null;
    }

    @Override
    public @Nullable Charset getCharset() {
        return type.kind() == ColumnType.Kind.TEXT ? SqlCollation.IMPLICIT.getCharset() : null;
    }

    @Override
    protected void generateTypeString(StringBuilder text, boolean withDetail) {
        // Calcite interns types by this text across connections, so it holds all that rules compare.
        text.append(type.declaration());
        if (withDetail) {
            text.append(' ')
                    .append(type.kind())
                    .append(' ')
                    .append(type.name())
                    .append(' ')
                    .append(type.collation());
        }
    }

    private static SqlTypeName nameOf(ColumnType.Kind kind) {
        return switch (kind) {
            case BOOLEAN -> SqlTypeName.BOOLEAN;
            case INTEGER -> SqlTypeName.BIGINT;
            case DECIMAL -> SqlTypeName.DECIMAL;
            case FLOAT -> SqlTypeName.DOUBLE;
            case DATE -> SqlTypeName.DATE;
            case TIMESTAMP -> SqlTypeName.TIMESTAMP;
            case TIMESTAMP_TZ -> SqlTypeName.TIMESTAMP_TZ;
            case TIME -> SqlTypeName.TIME;
            case TEXT -> SqlTypeName.VARCHAR;
            case BINARY -> SqlTypeName.VARBINARY;
            case UUID -> SqlTypeName.UUID;
            case OTHER -> SqlTypeName.OTHER;
        };
    }
}
