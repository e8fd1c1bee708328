package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.table.ColumnType;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.SqlCollation;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.jspecify.annotations.Nullable;

/** Calcite's types without its coercions, which no engine shares: what two different types make together is unknown. */
final class EngineTypeFactory extends SqlTypeFactoryImpl {
    EngineTypeFactory() {
        super(RelDataTypeSystem.DEFAULT);
    }

    RelDataType of(ColumnType type, boolean nullable) {
        return canonize(new EngineType(type, nullable));
    }

    @Override
    public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
        return type instanceof EngineType own
                ? canonize(own.withNullability(nullable))
                : super.createTypeWithNullability(type, nullable);
    }

    @Override
    public RelDataType enforceTypeWithNullability(RelDataType type, boolean nullable) {
        return type instanceof EngineType
                ? createTypeWithNullability(type, nullable)
                : super.enforceTypeWithNullability(type, nullable);
    }

    /** An engine's type has its own collation already. */
    @Override
    public RelDataType createTypeWithCharsetAndCollation(RelDataType type, Charset charset, SqlCollation collation) {
        return type instanceof EngineType ? type : super.createTypeWithCharsetAndCollation(type, charset, collation);
    }

    @Override
    public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule coercions) {
        RelDataType first = types.get(0);
        if (first.isStruct()) {
            return leastRestrictiveStructuredType(types);
        }
        return types.stream().allMatch(type -> EngineType.compareAlike(first, type))
                ? createTypeWithNullability(first, types.stream().anyMatch(RelDataType::isNullable))
                : Algebra.ANY;
    }
}
