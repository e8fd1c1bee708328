package io.dlproxy.rewriter.plan;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Input;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.RaiseError;
import io.dlproxy.rewriter.value.Timestamps;
import io.dlproxy.rewriter.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What every pattern plans with: scans of its tables, and their values in common types. */
public final class PlanBuilder {
    public final Algebra algebra;
    public final Dialect dialect;
    public final Clock clock;
    public final Scalars scalars;
    public final RaiseError checks;

    public final InputAssertions guards = new InputAssertions(this);

    /** For each field that was read from an input, the words by which a message names its row. */
    private final Map<Expr, Supplier<List<Object>>> rowNames = new HashMap<>();

    /** For tables whose timestamps without zone are in UTC. */
    public PlanBuilder(Dialect dialect) {
        this(dialect, Clock.UTC);
    }

    /** For an object's tables, whose timestamps without zone are in its clock. */
    public PlanBuilder(Dialect dialect, Clock clock) {
        this(new Algebra(), dialect, clock);
    }

    public PlanBuilder(Algebra algebra, Dialect dialect, Clock clock) {
        this.algebra = algebra;
        this.dialect = dialect;
        this.clock = clock;
        this.scalars = dialect.scalars();
        this.checks = new RaiseError(scalars);
    }

    public TableScan read(Psa psa) {
        return algebra.read(psa.table(), "psa");
    }

    TableScan read(Extract extract, String alias) {
        return named(readInput(extract.table(), alias), extract);
    }

    /** A fresh reading of an operator's input that holds the extract's rows. */
    TableScan read(Extract extract, Input rows) {
        return named(rows.read(), extract);
    }

    /** A reading of input that is going to be checked. */
    public TableScan readInput(Table table, String alias) {
        return checkable(table, algebra.read(table, alias), alias);
    }

    /** The same, for input whose rows a message can name by these columns. */
    public TableScan readInput(Table table, String alias, List<Column> key) {
        return named(readInput(table, alias), key);
    }

    private TableScan named(TableScan row, Extract extract) {
        return named(row, extract.key().stream().map(Extract.Pair::source).toList());
    }

    private TableScan named(TableScan row, List<Column> key) {
        row.fields().values().forEach(field -> rowNames.put(field, () -> checks.ofRow(key, row::get)));
        return row;
    }

    /** A view or a filtered table is read behind an optimization fence. Pushed into it, a check could meet a row that it leaves out. */
    private static TableScan checkable(Table table, TableScan rows, String alias) {
        return table.isView() || table.filter() != null
                ? new TableScan(rows.rel().fenced().as(alias), rows.fields())
                : rows;
    }

    public Timestamps timestamps() {
        return new Timestamps(scalars, clock);
    }

    public Conversion conversion(Extract.Pair pair) {
        return new Conversion(
                scalars,
                clock,
                pair,
                value -> rowNames.getOrDefault(value, List::of).get());
    }

    /** A column's field, to be compared with others of the same column. */
    Value value(Column column, Field field) {
        Conversion conversion = new Conversion(scalars, column, column);
        return new Value(Field.of(column.name(), conversion.ofStored(field)), conversion);
    }

    /** A value for the column that a pattern computes in the column's own type. */
    Value computed(Column column, Expr value) {
        return new Value(Field.of(column.name(), value), new Conversion(scalars, column, column));
    }

    /** The source's values in their common types and under the PSA's names, yet to be projected. */
    public List<Value> converted(List<Extract.Pair> pairs, TableScan source) {
        return pairs.stream()
                .map(this::conversion)
                .map(conversion -> new Value(
                        field(conversion, () -> conversion.ofSource(source.get(conversion.source()))), conversion))
                .toList();
    }

    /** The stored counterparts of source values, yet to be projected. */
    public static List<Field> stored(List<Value> values, TableScan psa) {
        return values.stream()
                .map(Value::conversion)
                .map(conversion -> field(conversion, () -> conversion.ofStored(psa.get(conversion.stored()))))
                .toList();
    }

    /** A dropped column is NULL in every new row, also in a delete. */
    private static Field field(Conversion conversion, Supplier<Expr> value) {
        return Field.of(
                conversion.stored().name(),
                conversion.use() == Extract.Pair.Use.DROPPED ? conversion.absent() : value.get());
    }

    /** The source's key, converted, as expressions over the source. */
    public List<Expr> sourceKey(List<Extract.Pair> key, TableScan source) {
        return key.stream()
                .map(pair -> conversion(pair).ofSource(source.get(pair.source())))
                .toList();
    }

    /** The same for an extract, whose messages then name a row by it. */
    List<Expr> sourceKey(Extract extract, TableScan source) {
        return sourceKey(extract.key(), named(source, extract));
    }

    /** Whether an index on the PSA's key would find the source's. */
    public boolean seeks(Extract extract) {
        return extract.key().stream().map(this::conversion).allMatch(Conversion::seeks);
    }

    /** The referring columns' values, converted so that they compare with the referenced key as that key does. */
    public List<Expr> foreignKey(Tree.Branch branch, Function<Column, Expr> values) {
        return conversions(branch).stream()
                .map(conversion -> conversion.ofSource(values.apply(conversion.source())))
                .toList();
    }

    private List<Conversion> conversions(Tree.Branch branch) {
        List<Column> key = branch.target().psa().key();
        return IntStream.range(0, key.size())
                .mapToObj(i -> conversion(Extract.Pair.matched(branch.columns().get(i), key.get(i))))
                .toList();
    }

    /** Whether the source's indexes rule out two rows that agree in the converted key and in {@code more}. */
    public boolean isUnique(Extract extract, List<Column> more) {
        return isUnique(extract.table(), extract.key(), more);
    }

    public boolean isUnique(Table source, List<Extract.Pair> key, List<Column> more) {
        return source.isUnique(Rel.concat(key.stream().map(Extract.Pair::source).toList(), more))
                && key.stream().map(this::conversion).allMatch(Conversion::preservesUniqueness);
    }
}
