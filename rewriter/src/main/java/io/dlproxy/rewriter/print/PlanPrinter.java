package io.dlproxy.rewriter.print;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Names;
import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.FirstOfEach;
import io.dlproxy.rewriter.algebra.Fragment;
import io.dlproxy.rewriter.algebra.Limit;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.Shared;
import io.dlproxy.rewriter.algebra.TableRead;
import io.dlproxy.rewriter.print.Block.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Prints a plan, leaving out every column that nothing reads. Calcite's own converter is not used, because it drops
 * table hints, prints an outer lateral join as an inner one, and names every step {@code t}.
 */
public final class PlanPrinter {
    private final Syntax syntax;
    private final String tableHint;
    private final Set<String> aliases = new HashSet<>();
    private final Map<CorrelationId, Block> outerBlocks = new HashMap<>();

    /** The shared relations that have been read and not yet printed, by their node's id, which is above its inputs'. */
    private final NavigableMap<Integer, CommonTable> pending = new TreeMap<>();

    /** A shared relation's name, and the columns that are read of it. */
    private record CommonTable(Shared node, String name, Map<Integer, String> columns, Set<String> taken) {}

    private PlanPrinter(Syntax syntax, String tableHint) {
        this.syntax = syntax;
        this.tableHint = tableHint;
    }

    /** The plan in parentheses, its columns named as its fields are, with {@code tableHint} after each table. */
    public static Sql derivedTable(Rel plan, Syntax syntax, String tableHint) {
        PlanPrinter printer = new PlanPrinter(syntax, tableHint);
        Sql select = printer.block(
                        plan.node(), ImmutableBitSet.range(plan.fields().size()))
                .select(syntax, plan.fields().stream().map(Field::name).toList());
        return Sql.block(Sql.of(printer.withClause(), select));
    }

    /** The same as plain text, for a plan that has no {@code ?}. */
    public static String text(Rel plan, Syntax syntax) {
        StringBuilder text = new StringBuilder();
        derivedTable(plan, syntax, "").appendTo(text, new ArrayList<>());
        return text.toString();
    }

    /** Each shared relation is printed after all that read it, as only then are its columns known. */
    private Sql withClause() {
        List<Sql> tables = new ArrayList<>();
        while (!pending.isEmpty()) {
            CommonTable table = pending.pollLastEntry().getValue();
            Sql query = block(table.node.getInput(), ImmutableBitSet.of(table.columns.keySet()))
                    .select(syntax, List.copyOf(table.columns.values()));
            tables.add(0, Sql.of(table.name, " AS MATERIALIZED ", Sql.block(query)));
        }
        return tables.isEmpty() ? Sql.of() : Sql.of("WITH ", Sql.joined(tables, ", "), Sql.LINE);
    }

    private Block block(RelNode node, ImmutableBitSet read) {
        Block block = unnamed(node, read);
        block.columns.keySet().removeIf(position -> !read.get(position));
        Rel.aliasOf(node).ifPresent(alias -> block.alias = alias);
        return block;
    }

    private Block unnamed(RelNode node, ImmutableBitSet read) {
        if (node instanceof TableRead table) {
            return table(table, read);
        } else if (node instanceof Shared shared) {
            return shared(shared, read);
        } else if (node instanceof Filter filter) {
            return filter(filter, read);
        } else if (node instanceof Project project) {
            return project(project, read);
        } else if (node instanceof Join join) {
            return join(join, read);
        } else if (node instanceof Correlate lateral) {
            return lateral(lateral, read);
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (node instanceof FirstOfEach first) {
            return firstOfEach(first, read);
        } else if (node instanceof Limit limit) {
            return limited(limit, read);
        } else if (node instanceof Sort sort) {
            // Where a derived table may not be sorted without TOP, the engine sorts for its lookups by itself.
            return sort.fetch == null && syntax.hasTop() ? block(sort.getInput(), read) : sorted(sort, read);
        }
        return union((Union) node, read);
    }

    private Block table(TableRead table, ImmutableBitSet read) {
        Map<Integer, String> names = new HashMap<>();
        read.forEach(position ->
                names.put(position, table.table().columns().get(position).name()));
        return table.query()
                .map(query -> source(Sql.of(query), table.alias(), "", names))
                .orElseGet(() ->
                        source(Sql.of(table.table().name().format(syntax::quote)), table.alias(), tableHint, names));
    }

    private Block shared(Shared shared, ImmutableBitSet read) {
        CommonTable table = pending.computeIfAbsent(
                shared.getId(),
                id -> new CommonTable(shared, unique("shared", aliases), new TreeMap<>(), new HashSet<>()));
        for (int position : read) {
            table.columns.computeIfAbsent(position, unused -> unique(Algebra.fieldName(shared, position), table.taken));
        }
        return source(Sql.of(table.name), "spans", "", table.columns);
    }

    private Block filter(Filter filter, ImmutableBitSet read) {
        Block block = open(block(filter.getInput(), read.union(inputs(filter.getCondition()))));
        block.where.addAll(printer(block::column).conjuncts(filter.getCondition()));
        block.bare = false;
        return block;
    }

    private Block project(Project project, ImmutableBitSet read) {
        List<RexNode> values =
                read.asList().stream().map(project.getProjects()::get).toList();
        boolean computes = !values.stream().allMatch(RexInputRef.class::isInstance);
        Block input = block(project.getInput(), RelOptUtil.InputFinder.bits(values, null));
        Block block = values.stream().anyMatch(Fragment::readsByName) ? wrap(input) : computes ? open(input) : input;
        SortedMap<Integer, Item> columns = new TreeMap<>();
        for (int position : read) {
            RexNode value = project.getProjects().get(position);
            String ownName = value instanceof RexInputRef ref
                    ? requireNonNull(block.columns.get(ref.getIndex())).ownName()
                    : null;
            columns.put(
                    position,
                    new Item(printer(block::column).print(value), Algebra.fieldName(project, position), ownName));
        }
        block.columns = columns;
        block.sealed |= computes;
        return block;
    }

    private Block join(Join join, ImmutableBitSet read) {
        int width = join.getLeft().getRowType().getFieldCount();
        if (Rel.isLookUp(join) && rightOf(read, width).isEmpty()) {
            return block(join.getLeft(), read);
        }
        ImmutableBitSet both = read.union(inputs(join.getCondition()));
        Block left = block(join.getLeft(), both.get(0, width));
        left = join.getJoinType() == JoinRelType.FULL && !left.bare ? wrap(left) : open(left);
        Block right = block(join.getRight(), rightOf(both, width));
        boolean subquery = !join.getJoinType().projectsRight();
        right = subquery ? open(right) : right.bare && !right.sealed ? right : wrap(right);
        append(left, right, width);
        ExprPrinter printer = printer(left::column);
        List<Sql> terms = printer.conjuncts(join.getCondition());
        if (subquery) {
            right.where.addAll(terms);
            right.columns.clear();
            String test = join.getJoinType() == JoinRelType.ANTI ? "NOT EXISTS " : "EXISTS ";
            left.where.add(Sql.of(test, Sql.block(right.select(syntax, List.of()))));
        } else {
            String keyword = join.getJoinType() == JoinRelType.INNER ? "JOIN " : join.getJoinType() + " JOIN ";
            Sql condition = terms.isEmpty() ? printer.print(join.getCondition()) : ExprPrinter.fill(terms, "AND");
            left.from = Sql.of(left.from, Sql.LINE, keyword, right.from, " ON ", condition);
        }
        return left;
    }

    private Block lateral(Correlate lateral, ImmutableBitSet read) {
        int width = lateral.getLeft().getRowType().getFieldCount();
        Block left = open(block(lateral.getLeft(), read.get(0, width).union(lateral.getRequiredColumns())));
        outerBlocks.put(lateral.getCorrelationId(), left);
        Block perRow = block(lateral.getRight(), rightOf(read, width));
        Block right = lateral.getRight() instanceof Union ? perRow : wrap(perRow);
        append(left, right, width);
        boolean outer = lateral.getJoinType() == JoinRelType.LEFT;
        left.from =
                Sql.of(left.from, Sql.LINE, syntax.lateralJoin(outer), " ", right.from, syntax.lateralCondition(outer));
        return left;
    }

    /** The input holds the keys and then each call's argument, so positions stay as they are. */
    private Block aggregate(Aggregate aggregate) {
        Block block = open(block(
                aggregate.getInput(),
                ImmutableBitSet.range(aggregate.getRowType().getFieldCount())));
        block.groupBy =
                aggregate.getGroupSet().asList().stream().map(block::column).toList();
        for (AggregateCall call : aggregate.getAggCallList()) {
            int position = call.getArgList().get(0);
            Sql argument = block.column(position);
            boolean sorts = call.getAggregation().getKind() == SqlKind.ARRAY_AGG;
            Sql value = Sql.of(
                    call.getAggregation().getName(), "(", argument, sorts ? Sql.of(" ORDER BY ", argument) : "", ")");
            block.columns.put(position, new Item(value, requireNonNull(call.getName()), null));
        }
        block.sealed = true;
        block.alias = Rel.aliasOf(aggregate).orElse("total");
        // Without GROUP BY, only its functions make it one row, so they must stay even if nothing reads them.
        return block.groupBy.isEmpty() ? wrap(block) : block;
    }

    private Block sorted(Sort sort, ImmutableBitSet read) {
        Block block = ordered(sort.getInput(), sort.getCollation(), read);
        block.limit = sort.fetch == null ? null : printer(block::column).print(sort.fetch);
        return block;
    }

    private Block limited(Limit limit, ImmutableBitSet read) {
        Block block = open(block(limit.getLeft(), read));
        block.limit = Sql.block(block(limit.getRight(), ImmutableBitSet.of(0)).select(syntax, List.of("most")));
        block.sealed = true;
        return block;
    }

    private Block firstOfEach(FirstOfEach first, ImmutableBitSet read) {
        Block block = ordered(first.getInput(), first.order(), read);
        block.distinctOn = first.order().getKeys().subList(0, first.keyCount()).stream()
                .map(block::column)
                .toList();
        return block;
    }

    private Block ordered(RelNode node, RelCollation order, ImmutableBitSet read) {
        Block input = block(node, read.union(ImmutableBitSet.of(order.getKeys())));
        Block block = node instanceof Aggregate ? input : open(input);
        block.firstBy = order.getFieldCollations().stream()
                .map(step -> printer(block::column)
                        .order(block.column(step.getFieldIndex()), step.direction, step.nullDirection))
                .toList();
        block.sealed = true;
        return block;
    }

    private Block union(Union union, ImmutableBitSet read) {
        List<Block> arms = union.getInputs().stream()
                .map(input -> block(input, read))
                .map(arm -> arm.limit != null || !arm.firstBy.isEmpty() ? wrap(arm) : arm)
                .toList();
        Map<Integer, String> names = names(arms.get(0));
        List<Sql> selects = arms.stream()
                .map(arm -> arm.select(syntax, List.copyOf(names.values())))
                .toList();
        Sql all = Sql.block(Sql.joined(selects, Sql.LINE, "UNION ALL", Sql.LINE));
        return source(all, Rel.aliasOf(union).orElse("step"), "", names);
    }

    private Block open(Block block) {
        return block.sealed ? wrap(block) : block;
    }

    private Block wrap(Block block) {
        // A value that several fields carry is selected once.
        Map<Sql, Integer> firsts = new HashMap<>();
        Map<Integer, Integer> carriers = new HashMap<>();
        block.columns.forEach(
                (position, item) -> carriers.put(position, firsts.computeIfAbsent(item.value(), value -> position)));
        block.columns.keySet().retainAll(Set.copyOf(firsts.values()));
        Map<Integer, String> names = names(block);
        Block outer = source(Sql.block(block.select(syntax, List.copyOf(names.values()))), block.alias, "", names);
        carriers.forEach((position, first) -> outer.columns.put(position, requireNonNull(outer.columns.get(first))));
        return outer;
    }

    private Block source(Sql table, String wanted, String hint, Map<Integer, String> names) {
        String alias = unique(wanted, aliases);
        Block block = new Block(Sql.of(table, " AS ", alias, hint));
        names.forEach((position, name) ->
                block.columns.put(position, new Item(Sql.of(alias, ".", syntax.quote(name)), name, name)));
        return block;
    }

    /** Names for a derived table's columns: distinct whatever the collation, and not too long. */
    private Map<Integer, String> names(Block block) {
        Set<String> taken = new HashSet<>();
        Map<Integer, String> names = new TreeMap<>();
        block.columns.forEach((position, item) -> names.put(position, unique(item.name(), taken)));
        return names;
    }

    private String unique(String wanted, Set<String> taken) {
        String name = wanted;
        for (int n = 2; !syntax.fits(name) || !taken.add(Names.fold(name)); n++) {
            name = (syntax.fits(wanted + "_" + n) ? wanted : "column") + "_" + n;
        }
        return name;
    }

    private ExprPrinter printer(IntFunction<Sql> columns) {
        return new ExprPrinter(syntax, columns, access -> {
            Block outer = requireNonNull(outerBlocks.get(((RexCorrelVariable) access.getReferenceExpr()).id));
            return outer.column(access.getField().getIndex());
        });
    }

    private static void append(Block left, Block right, int width) {
        right.columns.forEach((position, item) -> left.columns.put(width + position, item));
        left.bare = false;
    }

    private static ImmutableBitSet rightOf(ImmutableBitSet positions, int width) {
        return positions.except(ImmutableBitSet.range(width)).shift(-width);
    }

    private static ImmutableBitSet inputs(RexNode expression) {
        return RelOptUtil.InputFinder.bits(expression);
    }
}
