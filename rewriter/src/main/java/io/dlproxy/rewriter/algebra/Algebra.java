package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.metadata.RelMetadataQueryBase;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** The Calcite cluster of one plan, and the scans that the plan starts from. */
public final class Algebra {
    static final EngineTypeFactory TYPES = new EngineTypeFactory();
    static final RexBuilder REX = new RexBuilder(TYPES);
    static final RelDataType ANY = nullable(SqlTypeName.ANY);
    static final RelDataType TRUTH = nullable(SqlTypeName.BOOLEAN);

    /** The hint that names a node. It applies to that node alone. */
    static final String ALIAS = "alias";

    private static final HintStrategyTable HINTS = HintStrategyTable.builder()
            .hintStrategy(ALIAS, (hint, node) -> false)
            .build();

    /** Calcite wants the names in a row to differ, and those of fields need not. */
    private static final char POSITION_MARK = '#';

    private final Deque<Outer> outers = new ArrayDeque<>();
    private final RelOptCluster cluster =
            RelOptCluster.create(new HepPlanner(HepProgram.builder().build(), Contexts.of(this)), REX);

    /** The left side of a lateral join whose right side is being built. */
    record Outer(Scope scope, RexNode variable, ImmutableBitSet.Builder used) {}

    public Algebra() {
        cluster.setHintStrategies(HINTS);
        cluster.setMetadataQuerySupplier(PlanMetadata::new);
        // The cluster leaves this on the caller's thread, where it would pin the driver's class loader.
        RelMetadataQueryBase.THREAD_PROVIDERS.remove();
    }

    public static Algebra of(RelOptCluster cluster) {
        return cluster.getPlanner().getContext().unwrapOrThrow(Algebra.class);
    }

    public RelOptCluster cluster() {
        return cluster;
    }

    /** A fresh scan of a table, which the SQL will call {@code alias}. */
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
        return TableScan.of(
                table.columns(),
                fields -> new Rel(
                        new CatalogScan(cluster, new CatalogTable(table, rowType(fields)), query, alias), fields));
    }

    public static RelDataType typeOf(Column column) {
        return TYPES.of(column.type(), column.nullable());
    }

    /** Whether the plan has such a node. */
    public static boolean hasAny(RelNode plan, Predicate<RelNode> test) {
        RelNode node = plan.stripped();
        return test.test(node) || node.getInputs().stream().anyMatch(input -> hasAny(input, test));
    }

    /** The positions of all of a node's columns. */
    public static ImmutableBitSet columns(RelNode node) {
        return ImmutableBitSet.range(node.getRowType().getFieldCount());
    }

    /** The name of the field behind a column. It is empty for a column that a projection merely hands on. */
    public static String fieldName(RelNode node, int position) {
        String name = node.getRowType().getFieldList().get(position).getName();
        return name.substring(0, name.lastIndexOf(POSITION_MARK));
    }

    /** A projection whose columns have these names, which may repeat. */
    public static Project project(RelNode input, List<RexNode> values, IntFunction<String> names, List<RelHint> hints) {
        return new LogicalProject(
                input.getCluster(),
                input.getTraitSet(),
                hints,
                input,
                values,
                rowType(values.stream().map(RexNode::getType).toList(), names),
                Set.of());
    }

    static RelDataType rowType(List<Field> fields) {
        return rowType(
                fields.stream().map(Field::declaredType).toList(),
                i -> fields.get(i).name());
    }

    private static RelDataType rowType(List<RelDataType> types, IntFunction<String> names) {
        return TYPES.createStructType(
                types,
                IntStream.range(0, types.size())
                        .mapToObj(i -> names.apply(i) + POSITION_MARK + i)
                        .toList());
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
