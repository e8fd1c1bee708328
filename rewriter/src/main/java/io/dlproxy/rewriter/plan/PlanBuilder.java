package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.eq;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.value.Conversion;
import io.dlproxy.rewriter.value.RaiseError;
import io.dlproxy.rewriter.value.Timestamps;
import io.dlproxy.rewriter.value.Value;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What every pattern plans with: its readings of tables, narrowed to the keys in demand, and their values in common types. */
public final class PlanBuilder {
    /** Each step along a chain of references repeats the steps before it, so the SQL grows with the square of this. */
    private static final int MAX_NARROWED_DEPTH = 6;

    public final Algebra algebra;
    public final Dialect dialect;
    public final Clock clock;
    public final Scalars scalars;
    public final RaiseError checks;

    public final InputAssertions guards = new InputAssertions(this);
    private final Keys keys;
    private final Set<String> notes;

    /** For each field that was read from an input, the words by which a message names its row. */
    private final Map<Expr, Supplier<List<Object>>> rowNames;

    /** For tables whose timestamps without zone are in UTC. */
    public PlanBuilder(Dialect dialect) {
        this(dialect, Clock.UTC);
    }

    /** For an object's tables, whose timestamps without zone are in its clock. */
    public PlanBuilder(Dialect dialect, Clock clock) {
        this(dialect, clock, new Algebra(), Keys.ALL, new LinkedHashSet<>(), new HashMap<>());
    }

    private PlanBuilder(
            Dialect dialect,
            Clock clock,
            Algebra algebra,
            Keys keys,
            Set<String> notes,
            Map<Expr, Supplier<List<Object>>> rowNames) {
        this.rowNames = rowNames;
        this.dialect = dialect;
        this.clock = clock;
        this.algebra = algebra;
        this.keys = keys;
        this.notes = notes;
        this.scalars = dialect.scalars();
        this.checks = new RaiseError(scalars);
    }

    /** A planner whose every reading of a PSA or its source holds only these keys. */
    PlanBuilder within(Keys only) {
        return new PlanBuilder(dialect, clock, algebra, only, notes, rowNames);
    }

    /** The planner for a referenced object: if {@code referring} is narrowed, to the keys that its rows ever held. */
    PlanBuilder along(Psa referring, Tree.Branch branch, int depth) {
        if (!isNarrowed()
                || depth > MAX_NARROWED_DEPTH
                || !conversions(branch).stream().allMatch(Conversion::comparesAsStored)) {
            return within(Keys.ALL);
        }
        return within((rel, key) -> {
            TableScan row = read(referring);
            List<Field> referred = foreignKey(branch, row::get).stream()
                    .map(part -> Field.of("key", part))
                    .toList();
            // DuckDB plans a join much faster than an EXISTS.
            return rel.join(row.rel().groupBy(referred).as("referred"), eq(key, referred))
                    .select(rel.fields());
        });
    }

    /** A planner that reads, of its keys, only those with at least so many rows in this PSA. */
    PlanBuilder withAtLeast(int rows, Psa psa) {
        return within((rel, key) -> {
            TableScan row = read(psa);
            Field count = Field.of("versions", Exprs.number(1));
            Rel many =
                    row.rel().count(row.get(psa.key()), count).as("counted").where(Exprs.le(Exprs.number(rows), count));
            return rel.join(many.as("many"), eq(key, row.get(psa.key()))).select(rel.fields());
        });
    }

    boolean isNarrowed() {
        return !keys.equals(Keys.ALL);
    }

    TableScan read(Psa psa) {
        TableScan all = algebra.read(psa.table(), "psa");
        return new TableScan(keys.narrow(all.rel(), all.get(psa.key())), all.fields());
    }

    TableScan read(Extract extract, String alias) {
        TableScan all = named(
                algebra.read(extract.table(), alias),
                extract.key().stream().map(Extract.Pair::source).toList());
        return checkable(
                extract.table(),
                new TableScan(keys.narrow(all.rel(), sourceKey(extract.key(), all)), all.fields()),
                alias);
    }

    /** A reading of input that is going to be checked. */
    public TableScan readInput(Table table, String alias) {
        return checkable(table, algebra.read(table, alias), alias);
    }

    /** The same, for input whose rows a message can name by these columns. */
    public TableScan readInput(Table table, String alias, List<Column> key) {
        return named(readInput(table, alias), key);
    }

    private TableScan named(TableScan row, List<Column> key) {
        row.fields().values().forEach(field -> rowNames.put(field, () -> checks.ofRow(key, row::get)));
        return row;
    }

    /** An engine would push a check into a view, where it could meet a row that the view goes on to leave out. */
    private static TableScan checkable(Table table, TableScan rows, String alias) {
        return table.isView() ? new TableScan(rows.rel().fenced().as(alias), rows.fields()) : rows;
    }

    public Timestamps timestamps() {
        return new Timestamps(scalars, clock);
    }

    /** Keeps a decision for {@code explain}. */
    void note(String decision) {
        notes.add(decision);
    }

    List<String> notes() {
        return List.copyOf(notes);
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

    /** The source's values under the PSA's names, yet to be projected. */
    public List<Value> held(List<Extract.Pair> pairs, TableScan source) {
        return pairs.stream()
                .map(this::conversion)
                .map(conversion -> new Value(
                        Field.of(conversion.stored().name(), conversion.ofSource(source.get(conversion.source()))),
                        conversion))
                .toList();
    }

    /** The stored counterparts of source values, yet to be projected. */
    static List<Field> stored(List<Value> values, TableScan psa) {
        return values.stream()
                .map(Value::conversion)
                .map(conversion ->
                        Field.of(conversion.stored().name(), conversion.ofStored(psa.get(conversion.stored()))))
                .toList();
    }

    /** The source's key, held, as expressions over the source. */
    public List<Expr> sourceKey(List<Extract.Pair> key, TableScan source) {
        return key.stream()
                .map(pair -> conversion(pair).ofSource(source.get(pair.source())))
                .toList();
    }

    /** The referring columns' values, held so that they compare with the referenced key as that key does. */
    List<Expr> foreignKey(Tree.Branch branch, Function<Column, Expr> values) {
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

    /** Whether the source's indexes rule out two rows that agree in the held key and in {@code more}. */
    public boolean isUnique(Extract extract, List<Column> more) {
        return isUnique(extract.table(), extract.key(), more);
    }

    public boolean isUnique(Table source, List<Extract.Pair> key, List<Column> more) {
        return source.isUnique(Rel.concat(key.stream().map(Extract.Pair::source).toList(), more))
                && key.stream().map(this::conversion).allMatch(Conversion::keepsApart);
    }
}
