package io.dlproxy.rewriter.usage;

import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.rule.ColumnFilter;
import io.dlproxy.rewriter.scan.TableReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.schema.Column;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.FromItem;
import net.sf.jsqlparser.statement.select.Join;
import net.sf.jsqlparser.statement.select.ParenthesedSelect;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.util.TablesNamesFinder;

/** Reads each virtual object's request from its own query block, and from the plain wrappers that tools put around it. */
public final class UsageAnalyzer {
    /** Past these, parsing could take longer than it saves. */
    private static final int MAX_LENGTH = 50_000;

    private static final int MAX_DEPTH = 12;

    /** Syntax under which a row's or a column's absence could change what becomes of the others. */
    private static final Set<String> OPAQUE = Set.of(
            "NATURAL",
            "PIVOT",
            "UNPIVOT",
            "TABLESAMPLE",
            "SAMPLE",
            "ASOF",
            "POSITIONAL",
            "SEMI",
            "ANTI",
            "COLUMNS",
            "#",
            "XOR",
            "ROW_TO_JSON",
            "TO_JSON",
            "TO_JSONB");

    private final Skeleton skeleton;
    private final UnaryOperator<String> fold;
    private final List<Source> sources = new ArrayList<>();

    /** One of a block's tables. */
    private record Source(PlainSelect block, FromItem item, boolean alone) {}

    private UsageAnalyzer(Skeleton skeleton, UnaryOperator<String> fold) {
        this.skeleton = skeleton;
        this.fold = fold;
    }

    /** {@code fold} is what the engine does to a name without quotes. */
    public static Function<TableReference, QueryUsage> of(
            Tokens tokens, Collection<TableReference> mentions, UnaryOperator<String> fold) {
        if (mentions.stream().allMatch(TableReference::isBare)) {
            return mention -> QueryUsage.ALL;
        }
        if (tokens.sql().length() > MAX_LENGTH) {
            return mention -> QueryUsage.unread("it is very long");
        }
        if (tokens.endsInString()) { // a copy of it in the plan would turn its content into SQL
            return mention -> QueryUsage.unread("a string in it is not closed");
        }
        Skeleton skeleton = new Skeleton(tokens, mentions);
        if (tokens.depth() > MAX_DEPTH || skeleton.hasAny(OPAQUE)) {
            return mention -> QueryUsage.unread(
                    skeleton.hasAny(OPAQUE)
                            ? "it samples, pivots, or matches columns without naming them"
                            : "it is nested very deeply");
        }
        UsageAnalyzer requests = new UsageAnalyzer(skeleton, fold);
        try {
            requests.parse();
        } catch (ParseException | RuntimeException | StackOverflowError beyondTheParser) {
            return mention -> QueryUsage.unread("the parser does not know its syntax");
        }
        return requests::request;
    }

    private void parse() throws ParseException {
        TablesNamesFinder<Void> finder = new TablesNamesFinder<>() {
            @Override
            public <S> Void visit(PlainSelect block, S context) {
                List<Join> joins = Objects.requireNonNullElse(block.getJoins(), List.of());
                Stream.concat(
                                Stream.ofNullable(block.getFromItem()),
                                joins.stream().map(Join::getFromItem))
                        .forEach(item -> sources.add(new Source(block, item, joins.isEmpty())));
                return super.visit(block, context);
            }
        };
        new CCJSqlParser(new StringProvider(skeleton.text()))
                .withAllowComplexParsing(false)
                .Statements()
                .forEach(finder::getTables);
    }

    private QueryUsage request(TableReference mention) {
        return sources.stream()
                .filter(source -> mention(source).equals(Optional.of(mention)))
                .findFirst()
                .map(source -> new QueryUsage(
                        starsPassed(source) == skeleton.stars() ? skeleton::names : name -> true,
                        filters(source),
                        null))
                .orElse(QueryUsage.unread("the object stands in no plain FROM of a SELECT"));
    }

    private Optional<TableReference> mention(Source source) {
        return source.item instanceof Table table ? skeleton.mention(table.getName()) : Optional.empty();
    }

    /** How many {@code *} only hand its columns on to a wrapper; -1 if its rows may be read whole or by position. */
    private int starsPassed(Source source) {
        int declared = source.item.getAlias() == null ? 0 : 1;
        Optional<String> name = name(source)
                .or(() -> mention(source).map(mention -> mention.name().name()));
        if (renamesColumns(source)
                || name.filter(alias -> skeleton.uses(alias) > declared).isPresent()) {
            return -1;
        }
        int own = (int) source.block.getSelectItems().stream()
                .filter(item -> item.getExpression() instanceof AllColumns)
                .count();
        int further =
                own == 0 ? 0 : wrapper(source.block).map(this::starsPassed).orElse(-1);
        return further < 0 ? -1 : own + further;
    }

    private List<ColumnFilter> filters(Source source) {
        if (renamesColumns(source)) {
            return List.of();
        }
        List<ColumnFilter> filters = new ArrayList<>();
        for (Conjuncts.Conjunct conjunct : Conjuncts.of(source.block.getWhere(), skeleton)) {
            onColumn(source, conjunct.column(), new ColumnFilter("", false, conjunct.comparison(), conjunct.operands()))
                    .ifPresent(filters::add);
        }
        wrapper(source.block)
                .ifPresent(outer ->
                        filters(outer).forEach(filter -> behind(source, filter).ifPresent(filters::add)));
        return filters;
    }

    /** The filter on that column, if it is this source's should the source have one of that name. */
    private Optional<ColumnFilter> onColumn(Source source, Column column, ColumnFilter filter) {
        String name = skeleton.name(column.getColumnName(), fold);
        if (column.getTable() != null && column.getTable().getName() != null) {
            return isNamed(source, column.getTable()) ? Optional.of(filter.on(name, ignoresCase())) : Optional.empty();
        }
        // USING merges two tables' columns into one.
        return skeleton.hasAny(Set.of("USING"))
                ? Optional.empty()
                : Optional.of(filter.on(name, source.alone && ignoresCase()));
    }

    /** A filter on a wrapper's column, as one on the source's column that is selected under that name. */
    private Optional<ColumnFilter> behind(Source source, ColumnFilter filter) {
        List<SelectItem<?>> alike = source.block.getSelectItems().stream()
                .filter(item -> item.getExpression() instanceof AllColumns
                        || label(item).equalsIgnoreCase(filter.column()))
                .toList();
        if (alike.size() != 1) {
            return Optional.empty();
        }
        if (alike.get(0).getExpression() instanceof Column column) {
            return filter.anyCase() || label(alike.get(0)).equals(filter.column())
                    ? onColumn(source, column, filter)
                    : Optional.empty();
        }
        boolean ours = alike.get(0).getExpression() instanceof AllTableColumns all
                ? isNamed(source, all.getTable())
                : source.alone;
        return ours ? Optional.of(filter) : Optional.empty();
    }

    private String label(SelectItem<?> item) {
        return skeleton.name(
                item.getAlias() == null
                        ? ((Column) item.getExpression()).getColumnName()
                        : item.getAlias().getName(),
                fold);
    }

    /** The derived table that a block is, if the block does nothing but pick rows and columns. */
    private Optional<Source> wrapper(PlainSelect block) {
        PlainSelect plain = new PlainSelect()
                .withSelectItems(block.getSelectItems())
                .withFromItem(block.getFromItem())
                .withJoins(block.getJoins())
                .withWhere(block.getWhere());
        return sources.stream()
                .filter(source -> source.item instanceof ParenthesedSelect derived
                        && block.equals(derived.getSelect())
                        && derived.toString().equals("(" + plain + ")" + Objects.toString(derived.getAlias(), ""))
                        && block.getSelectItems().stream()
                                .allMatch(item -> (item.getExpression() instanceof Column column
                                                && column.getArrayConstructor() == null)
                                        || (item.getExpression() instanceof AllColumns
                                                && item.toString().endsWith("*"))))
                .findFirst();
    }

    private static boolean renamesColumns(Source source) {
        return source.item.getAlias() != null && source.item.getAlias().getAliasColumns() != null;
    }

    private boolean isNamed(Source source, Table qualifier) {
        String schema = mention(source)
                .filter(mention -> !mention.hasAlias())
                .map(mention -> mention.name().schema())
                .orElse(null);
        if (qualifier.getSchemaName() != null
                && !skeleton.name(qualifier.getSchemaName(), fold).equalsIgnoreCase(schema)) {
            return false;
        }
        String typed = skeleton.name(qualifier.getName(), fold);
        return name(source)
                .filter(name -> name.equals(typed) || (source.alone && ignoresCase() && name.equalsIgnoreCase(typed)))
                .isPresent();
    }

    private Optional<String> name(Source source) {
        return source.item.getAlias() == null
                ? mention(source)
                        .filter(TableReference::isView)
                        .map(view -> view.typedName().equals(view.name().name())
                                ? fold.apply(view.typedName())
                                : view.name().name())
                : Optional.of(skeleton.name(source.item.getAlias().getName(), fold));
    }

    /** An engine that folds names tells their cases apart. */
    private boolean ignoresCase() {
        return fold.apply("A").equals("A");
    }
}
