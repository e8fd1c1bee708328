package io.dlproxy.rewriter.print;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.CatalogScan;
import io.dlproxy.rewriter.algebra.CteScan;
import io.dlproxy.rewriter.algebra.Fence;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.FirstOfEach;
import io.dlproxy.rewriter.algebra.Fragment;
import io.dlproxy.rewriter.algebra.Limit;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.With;
import io.dlproxy.rewriter.print.Block.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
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
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/**
 * Prints a plan as it is. Calcite's own converter is not used, because it drops table hints, prints an outer lateral join
 * as an inner one, and names every derived table {@code t}.
 */
public final class PlanPrinter {
    private final Syntax syntax;
    private final String tableHint;
    private final Set<String> aliases = new HashSet<>();
    private final Map<CorrelationId, Block> outerBlocks = new HashMap<>();

    /** By their ids, in the order of their definitions. They all stand in one WITH, at the top. */
    private final Map<Integer, PrintedCte> ctes = new LinkedHashMap<>();

    private record PrintedCte(String name, Map<Integer, String> columns, Sql query) {}

    private PlanPrinter(Syntax syntax, String tableHint) {
        this.syntax = syntax;
        this.tableHint = tableHint;
    }

    /** The plan in parentheses, its columns named as its fields are, with {@code tableHint} after each table. */
    public static Sql derivedTable(Rel plan, Syntax syntax, String tableHint) {
        PlanPrinter printer = new PlanPrinter(syntax, tableHint);
        Sql select = printer.block(plan.node())
                .select(syntax, plan.fields().stream().map(Field::name).toList());
        return Sql.block(Sql.of(printer.withClause(), select));
    }

    /** The same as plain text, for a plan that has no {@code ?}. */
    public static String text(Rel plan, Syntax syntax) {
        StringBuilder text = new StringBuilder();
        derivedTable(plan, syntax, "").appendTo(text, new ArrayList<>());
        return text.toString();
    }

    private Sql withClause() {
        List<Sql> definitions = ctes.values().stream()
                .map(cte -> Sql.of(cte.name, " AS MATERIALIZED ", Sql.block(cte.query)))
                .toList();
        return definitions.isEmpty() ? Sql.of() : Sql.of("WITH ", Sql.joined(definitions, ", "), Sql.LINE);
    }

    private Block block(RelNode node) {
        Block block = unnamed(node);
        Rel.aliasOf(node).ifPresent(alias -> block.alias = alias);
        return block;
    }

    private Block unnamed(RelNode node) {
        if (node instanceof CatalogScan scan) {
            return scan(scan);
        } else if (node instanceof With with) {
            return with(with);
        } else if (node instanceof CteScan scan) {
            PrintedCte cte = requireNonNull(ctes.get(scan.cte()));
            return source(Sql.of(cte.name), "spans", "", cte.columns);
        } else if (node instanceof Filter filter) {
            return filter(filter);
        } else if (node instanceof Project project) {
            return project(project);
        } else if (node instanceof Join join) {
            return join(join);
        } else if (node instanceof Correlate lateral) {
            return lateral(lateral);
        } else if (node instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        } else if (node instanceof FirstOfEach first) {
            return firstOfEach(first);
        } else if (node instanceof Fence fence) {
            return limited(ordered(fence.getInput(), RelCollations.EMPTY), Sql.of(Long.toString(Fence.LIMIT)));
        } else if (node instanceof Limit limit) {
            return limited(
                    open(block(limit.getLeft())),
                    Sql.block(block(limit.getRight()).select(syntax, List.of("most"))));
        } else if (node instanceof Sort sort) {
            return sort(sort);
        }
        return union((Union) node);
    }

    private Block scan(CatalogScan scan) {
        Table table = scan.definition();
        Map<Integer, String> names = new HashMap<>();
        table.columns().forEach(column -> names.put(names.size(), column.name()));
        return scan.query()
                .map(query -> source(Sql.of(query), scan.alias(), "", names))
                .orElseGet(() -> source(
                        Sql.of(table.rows(syntax::quote, tableHint)),
                        scan.alias(),
                        table.filter() == null ? tableHint : "",
                        names));
    }

    private Block with(With with) {
        for (int i = 0; i < with.ctes().size(); i++) {
            With.Cte cte = with.ctes().get(i);
            Block definition = block(with.getInput(i));
            List<String> names = List.copyOf(names(definition).values());
            Map<Integer, String> columns = new HashMap<>();
            cte.columns().forEach(position -> columns.put(position, names.get(columns.size())));
            ctes.put(cte.id(), new PrintedCte(unique("shared", aliases), columns, definition.select(syntax, names)));
        }
        return block(with.query());
    }

    private Block filter(Filter filter) {
        Block block = open(block(filter.getInput()));
        block.where.addAll(printer(block::column).conjuncts(filter.getCondition()));
        block.bare = false;
        return block;
    }

    private Block project(Project project) {
        List<RexNode> values = project.getProjects().stream()
                .map(value -> RexUtil.isReferenceOrAccess(value, true) ? RexUtil.removeCast(value) : value)
                .toList();
        boolean computes = !values.stream().allMatch(RexInputRef.class::isInstance);
        Block input = block(project.getInput());
        Block block = values.stream().anyMatch(Fragment::readsByName) ? wrap(input) : computes ? open(input) : input;
        SortedMap<Integer, Item> columns = new TreeMap<>();
        for (RexNode value : values) {
            String name = Algebra.fieldName(project, columns.size());
            columns.put(
                    columns.size(),
                    value instanceof RexInputRef ref
                            ? requireNonNull(block.columns.get(ref.getIndex())).renamed(name)
                            : new Item(printer(block::column).print(value), name, null));
        }
        block.columns = columns;
        block.sealed |= computes;
        return block;
    }

    private Block join(Join join) {
        Block left = block(join.getLeft());
        left = join.getJoinType() == JoinRelType.FULL && !left.bare ? wrap(left) : open(left);
        Block right = block(join.getRight());
        boolean subquery = !join.getJoinType().projectsRight();
        right = subquery ? open(right) : right.bare && !right.sealed ? right : wrap(right);
        int width = join.getLeft().getRowType().getFieldCount();
        append(left, right, width);
        ExprPrinter printer = printer(left::column);
        List<Sql> terms = printer.conjuncts(join.getCondition());
        if (subquery) {
            right.where.addAll(terms);
            right.columns.clear();
            left.columns.tailMap(width).clear();
            String test = join.getJoinType() == JoinRelType.ANTI ? "NOT EXISTS " : "EXISTS ";
            left.where.add(Sql.of(test, Sql.block(right.select(syntax, List.of()))));
        } else {
            String keyword = join.getJoinType() == JoinRelType.INNER ? "JOIN " : join.getJoinType() + " JOIN ";
            Sql condition = terms.isEmpty() ? printer.print(join.getCondition()) : ExprPrinter.fill(terms, "AND");
            left.from = Sql.of(left.from, Sql.LINE, keyword, right.from, " ON ", condition);
        }
        return left;
    }

    private Block lateral(Correlate lateral) {
        Block left = open(block(lateral.getLeft()));
        outerBlocks.put(lateral.getCorrelationId(), left);
        Block perRow = block(lateral.getRight());
        Block right = perRow.union && perRow.bare && !perRow.sealed ? perRow : wrap(perRow);
        append(left, right, lateral.getLeft().getRowType().getFieldCount());
        boolean outer = lateral.getJoinType() == JoinRelType.LEFT;
        left.from =
                Sql.of(left.from, Sql.LINE, syntax.lateralJoin(outer), " ", right.from, syntax.lateralCondition(outer));
        return left;
    }

    /** The input holds the keys and then each call's argument, so positions stay as they are. */
    private Block aggregate(Aggregate aggregate) {
        Block block = open(block(aggregate.getInput()));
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

    private Block sort(Sort sort) {
        if (sort.fetch != null) {
            Block block = ordered(sort.getInput(), sort.getCollation());
            return limited(block, printer(block::column).print(sort.fetch));
        }
        // T-SQL sorts no derived table without TOP, and SQL Server sorts for its lookups by itself.
        return syntax.hasTop() ? block(sort.getInput()) : ordered(sort.getInput(), sort.getCollation());
    }

    private static Block limited(Block block, Sql limit) {
        block.limit = limit;
        block.sealed = true;
        return block;
    }

    private Block firstOfEach(FirstOfEach first) {
        Block block = ordered(first.getInput(), first.order());
        block.distinctOn = first.order().getKeys().subList(0, first.keyCount()).stream()
                .map(block::column)
                .toList();
        return block;
    }

    private Block ordered(RelNode node, RelCollation order) {
        Block input = block(node);
        Block block = input.groupBy.isEmpty() || input.isOrderedOrLimited() ? open(input) : input;
        block.firstBy = order.getFieldCollations().stream()
                .map(step -> printer(block::column)
                        .order(block.column(step.getFieldIndex()), step.direction, step.nullDirection))
                .toList();
        block.sealed = true;
        return block;
    }

    private Block union(Union union) {
        List<Block> arms = union.getInputs().stream()
                .map(this::block)
                .map(arm -> arm.isOrderedOrLimited() ? wrap(arm) : arm)
                .toList();
        Map<Integer, String> names = names(arms.get(0));
        List<Sql> selects = arms.stream()
                .map(arm -> arm.select(syntax, List.copyOf(names.values())))
                .toList();
        Sql all = Sql.block(Sql.joined(selects, Sql.LINE, "UNION ALL", Sql.LINE));
        Block block = source(all, Rel.aliasOf(union).orElse("step"), "", names);
        block.union = true;
        return block;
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
}
