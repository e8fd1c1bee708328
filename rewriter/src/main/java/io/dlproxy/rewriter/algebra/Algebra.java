package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The Calcite cluster of one plan. Every value has the type ANY here: the engine's types and collations are the
 * dialect's business, and Calcite must neither cast nor simplify by its own idea of them.
 */
public final class Algebra {
    private static final RelDataTypeFactory TYPES = new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT);
    static final RexBuilder REX = new RexBuilder(TYPES);
    static final RelDataType VALUE = nullable(SqlTypeName.ANY);
    static final RelDataType TRUTH = nullable(SqlTypeName.BOOLEAN);

    /** Calcite wants the names in a row to differ, and those of fields need not. */
    private static final char POSITION_MARK = '#';

    final RelOptCluster cluster =
            RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), REX);
    private final Deque<Outer> outers = new ArrayDeque<>();

    /** The left side of a lateral join whose right side is being built. */
    record Outer(Scope scope, RexNode variable, ImmutableBitSet.Builder used) {}

    public Algebra() {
        // The cluster leaves this on the caller's thread, where it would pin the driver's class loader.
        RelMetadataQueryBase.THREAD_PROVIDERS.remove();
    }

    /** A fresh reading of a table, which the SQL will call {@code alias}. */
    public TableScan read(Table table, String alias) {
        return read(table, null, alias);
    }

    /** A query in parentheses, which gives integers in columns of these lower-case names. */
    public Rel integers(String query, String alias, String... columns) {
        List<Column> defined = Stream.of(columns)
                .map(name -> new Column(name, ColumnType.INT, true, Column.Filling.COMPUTED))
                .toList();
        return read(new Table(new TableName(null, null, alias), defined, List.of()), query, alias)
                .rel();
    }

    private TableScan read(Table table, @Nullable String query, String alias) {
        Map<Column, Field> fields = new LinkedHashMap<>();
        table.columns().forEach(column -> fields.put(column, new Field(column.name(), null)));
        List<Field> list = List.copyOf(fields.values());
        return new TableScan(new Rel(this, new TableRead(cluster, table, query, alias, rowType(list)), list), fields);
    }

    /** The name of the field behind a column of a projection. */
    public static String fieldName(RelNode node, int position) {
        String name = node.getRowType().getFieldNames().get(position);
        return name.substring(0, name.lastIndexOf(POSITION_MARK));
    }

    static RelDataType rowType(List<Field> fields) {
        List<String> names = IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i).name() + POSITION_MARK + i)
                .toList();
        return TYPES.createStructType(Collections.nCopies(names.size(), VALUE), names);
    }

    <T> T within(Outer outer, Supplier<T> build) {
        outers.push(outer);
        try {
            return build.get();
        } finally {
            outers.pop();
        }
    }

    RexNode outerField(Field field) {
        Outer outer = outers.stream()
                .filter(candidate -> candidate.scope.has(field))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(field.name() + " is not in scope"));
        int position = outer.scope.position(field);
        outer.used.set(position);
        return REX.makeFieldAccess(outer.variable, position);
    }

    private static RelDataType nullable(SqlTypeName name) {
        return TYPES.createTypeWithNullability(TYPES.createSqlType(name), true);
    }
}
