package io.dlproxy.rewriter.algebra;

import com.google.common.collect.ImmutableSet;
import io.dlproxy.catalog.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.hint.Hintable;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.util.ImmutableBitSet;

/** A relation: a Calcite node, and the fields that name its columns. */
public final class Rel {
    private static final SqlAggFunction ARRAY =
            SqlBasicAggFunction.create("array_agg", SqlKind.ARRAY_AGG, ReturnTypes.ARG0, OperandTypes.ANY);

    private static final SqlAggFunction COUNT =
            SqlBasicAggFunction.create("COUNT", SqlKind.COUNT, ReturnTypes.ARG0, OperandTypes.ANY);

    private final RelNode node;
    private final List<Field> fields;
    private final Scope scope;

    /** The node, with a field for each of its columns. */
    public Rel(RelNode node, List<Field> fields) {
        this.node = node;
        this.fields = List.copyOf(fields);
        this.scope = new Scope(node.getCluster(), fields, node.getRowType().getFieldList());
    }

    /** The alias that {@link #as} gave a node. */
    public static Optional<String> aliasOf(RelNode node) {
        return node instanceof Hintable named
                ? named.getHints().stream().map(hint -> hint.listOptions.get(0)).findFirst()
                : Optional.empty();
    }

    public RelNode node() {
        return node;
    }

    public List<Field> fields() {
        return fields;
    }

    /** The expression as Calcite has it, over this relation's columns. */
    public RexNode resolve(Expr expr) {
        return expr.in(scope);
    }

    /** Says what this relation is, for whoever reads the SQL: should it become a derived table, that is its name. */
    public Rel as(String alias) {
        Rel named = node instanceof Hintable && !(node instanceof CatalogScan) ? this : select(fields);
        return new Rel(
                ((Hintable) named.node)
                        .withHints(List.of(
                                RelHint.builder(Algebra.ALIAS).hintOption(alias).build())),
                fields);
    }

    public Rel where(Expr... conditions) {
        RexNode condition = Exprs.and(conditions).in(scope);
        return condition.isAlwaysTrue()
                ? this
                : new Rel(
                        new LogicalFilter(node.getCluster(), node.getTraitSet(), node, condition, ImmutableSet.of()),
                        fields);
    }

    /** Exactly these fields, computing those that it does not have yet. */
    public Rel select(List<Field> selected) {
        List<RexNode> values = selected.stream()
                .map(field -> (scope.has(field) ? field : field.definition()).in(scope))
                .map(value ->
                        value instanceof RexLiteral ? Algebra.REX.makeAbstractCast(Algebra.ANY, value, false) : value)
                .toList();
        return new Rel(Algebra.project(node, values, i -> selected.get(i).name(), List.of()), selected);
    }

    public Rel with(Field... added) {
        return with(List.of(added));
    }

    public Rel with(List<Field> added) {
        return select(Stream.concat(fields.stream(), added.stream()).distinct().toList());
    }

    /** One row for each value of {@code keys}, with the greatest value of each of {@code greatest}. */
    public Rel groupBy(List<Field> keys, Field... greatest) {
        return groupBy(keys, List.of(greatest), List.of());
    }

    /** The same, and with the least value of each of {@code least}. */
    public Rel groupBy(List<Field> keys, List<Field> greatest, List<Field> least) {
        return aggregate(
                keys,
                concat(greatest, least),
                i -> i < greatest.size() ? SqlStdOperatorTable.MAX : SqlStdOperatorTable.MIN);
    }

    /** One row for each value of {@code keys}, in which {@code values} is a sorted array. For an engine that has arrays. */
    public Rel collect(List<Field> keys, Field values) {
        return aggregate(keys, List.of(values), i -> ARRAY);
    }

    /** One row for each value of {@code keys}, in which {@code values} says how many were not NULL. */
    public Rel count(List<Field> keys, Field values) {
        return aggregate(keys, List.of(values), i -> COUNT);
    }

    private Rel aggregate(List<Field> keys, List<Field> values, IntFunction<SqlAggFunction> function) {
        List<Field> all = concat(keys, values);
        List<AggregateCall> calls = IntStream.range(0, values.size())
                .mapToObj(i -> AggregateCall.create(
                        SqlParserPos.ZERO,
                        function.apply(i),
                        false,
                        false,
                        false,
                        List.of(),
                        List.of(keys.size() + i),
                        -1,
                        null,
                        RelCollations.EMPTY,
                        Algebra.ANY,
                        values.get(i).name()))
                .toList();
        return new Rel(
                LogicalAggregate.create(select(all).node, List.of(), ImmutableBitSet.range(keys.size()), null, calls),
                all);
    }

    /** Exactly one row, in which {@code as} is the greatest value of this relation's only field, or NULL. */
    public Rel atMostOne(Field as) {
        return new Rel(groupBy(List.of(), fields.get(0)).node, List.of(as));
    }

    /** The first row in that order, or with none any row. */
    public Rel first(List<Order> order) {
        return new Rel(
                LogicalSort.create(node, collation(order), null, Exprs.number(1).in(scope)), fields);
    }

    /** Any rows, up to the number in the only row and column of {@code count}. */
    public Rel limit(Rel count) {
        return new Rel(new Limit(node, count.node), fields);
    }

    /** The rows whose {@code place} in their partition is the first. */
    public Rel whereFirst(Expr place) {
        Field age = Field.of("place", place);
        return with(age)
                .as("ranked")
                .where(Exprs.le(age, Exprs.number(1))); // planners expect next to no row to pass = 1
    }

    /** The first row in that order for each value of {@code keys}, on an engine that has {@code DISTINCT ON}. */
    public Rel firstOfEach(List<Order> keys, List<Order> order) {
        return new Rel(new FirstOfEach(node, collation(concat(keys, order)), keys.size()), fields);
    }

    private RelCollation collation(List<Order> order) {
        return RelCollations.of(
                order.stream().map(step -> step.collation(scope)).toList());
    }

    /** The same rows, behind an optimization {@link Fence}. */
    public Rel fenced() {
        return new Rel(new Fence(node), fields);
    }

    /** The same rows, as a materialized CTE. For an engine that allows WITH in a derived table. */
    public Rel shared() {
        return new Rel(new CteScan(select(fields).node), fields);
    }

    /** The same rows. An engine that allows it gives them in this order, in which lookups find their pages at hand. */
    public Rel sortedBy(List<Field> order) {
        return new Rel(
                LogicalSort.create(
                        node,
                        collation(order.stream()
                                .map(field -> Order.by(field, false))
                                .toList()),
                        null,
                        null),
                fields);
    }

    /** This relation's rows and the other's, matched by position, under this one's fields. */
    public Rel unionAll(Rel other) {
        return new Rel(LogicalUnion.create(List.of(node, other.node), true), fields);
    }

    public Rel join(Rel right, Expr... conditions) {
        return join(JoinRelType.INNER, right, conditions);
    }

    public Rel leftJoin(Rel right, Expr... conditions) {
        return join(JoinRelType.LEFT, right, conditions);
    }

    public Rel fullJoin(Rel right, Expr... conditions) {
        return join(JoinRelType.FULL, right, conditions);
    }

    public Rel whereExists(Rel right, Expr... conditions) {
        return join(JoinRelType.SEMI, right, conditions);
    }

    public Rel whereNotExists(Rel right, Expr... conditions) {
        return join(JoinRelType.ANTI, right, conditions);
    }

    /** Joins each row to a relation that may read its fields; with {@code keepAll}, as an outer join. */
    public Rel lateral(boolean keepAll, Supplier<Rel> perRow) {
        CorrelationId id = node.getCluster().createCorrel();
        Algebra.Outer outer =
                new Algebra.Outer(scope, Algebra.REX.makeCorrel(node.getRowType(), id), ImmutableBitSet.builder());
        Rel right = Algebra.of(node.getCluster()).within(outer, perRow);
        JoinRelType type = keepAll ? JoinRelType.LEFT : JoinRelType.INNER;
        return new Rel(
                LogicalCorrelate.create(
                        node, right.node, List.of(), id, outer.used().build(), type),
                concat(fields, right.fields));
    }

    private Rel join(JoinRelType type, Rel right, Expr... conditions) {
        List<Field> both = concat(fields, right.fields);
        RexNode condition = Exprs.and(conditions)
                .in(new Scope(
                        node.getCluster(),
                        both,
                        concat(
                                node.getRowType().getFieldList(),
                                right.node.getRowType().getFieldList())));
        return new Rel(
                LogicalJoin.create(node, right.node, List.of(), condition, Set.of(), type),
                type.projectsRight() ? both : fields);
    }

    @SafeVarargs
    public static <T> List<T> concat(List<? extends T>... lists) {
        List<T> all = new ArrayList<>();
        for (List<? extends T> list : lists) {
            all.addAll(list);
        }
        return all;
    }

    /** The tables that it reads. */
    public List<Table> tables() {
        return tables(node).distinct().toList();
    }

    private static Stream<Table> tables(RelNode node) {
        return node instanceof CatalogScan scan
                ? Stream.of(scan.definition())
                : node.getInputs().stream().flatMap(Rel::tables);
    }
}
