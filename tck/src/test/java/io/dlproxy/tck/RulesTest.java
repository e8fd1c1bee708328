package io.dlproxy.tck;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Index;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.rewriter.QueryPlan;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.rule.Optimizer;
import io.dlproxy.rewriter.rule.Rules;
import io.dlproxy.rewriter.rule.Trace;
import io.dlproxy.rewriter.scan.Scanner;
import io.dlproxy.rewriter.scan.TableReference;
import io.dlproxy.rewriter.usage.UsageAnalyzer;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.Golden;
import io.dlproxy.tck.harness.Serverless;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each rule alone, with its plans before and after in {@code src/test/golden/rules}. */
class RulesTest {
    private static final String CATALOG = """
            objects:
              t: {key: [id], source: src.t, psa: psa.t, warehouse: {table: dw.t}}
              heap: {key: [id], source: src.t, psa: psa.heap}
              viewed: {key: [id], source: src.viewed, psa: psa.t}
              checked: {key: [id], source: src.texts, psa: psa.t}
              finer: {key: [id], source: src.decimals, psa: psa.t}
              feed: {key: [id], psa: psa.t, changes: {table: src.feed, timestamp: changed}}
              r: {key: [id], psa: psa.t, references: {other: {object: heap, columns: [v]}}}
              loose: {key: [id], psa: psa.decimals, references: {other: {object: heap, columns: [v]}}}
            """;

    private static final String STORED =
            ", inscription_timestamp timestamp, source_timestamp timestamp, change_data_indicator text";

    /** Each table's columns, and after a semicolon its primary key. */
    private static final Map<String, String> TABLES = Map.of(
            "src.t", "id int, v int; id",
            "src.viewed", "id int, v int",
            "src.texts", "id text, v int",
            "src.decimals", "id numeric, v int",
            "src.feed", "id int, v int, changed timestamp",
            "psa.t", "id int, v int" + STORED + "; id, inscription_timestamp",
            "psa.heap", "id int, v int" + STORED,
            "psa.decimals", "id int, v numeric" + STORED,
            "dw.t", "id int, v int");

    private static final String PROJECT = "FilterProjectTransposeRule";
    private static final String TO_SCANS = PROJECT + " KeyFilterOperatorTranspose";
    private static final String AT_ONE_MOMENT = " WHERE timeline_from <= '2024-01-01' AND timeline_to > '2024-01-01'";

    @TempDir
    Path folder;

    /** @param before the rules that prepare the plan, in phases that semicolons separate */
    record Case(String rule, Engine engine, String sql, String before) {
        Case(String rule, String from, String before) {
            this(rule, Engine.POSTGRESQL, from.startsWith("SELECT") ? from : "SELECT * FROM " + from, before);
        }

        Case on(Engine other) {
            return new Case(rule, other, sql, before);
        }
    }

    static Stream<Case> rewrites() {
        String upToWindows = PROJECT + " KeyFilterFilterTranspose";
        return Stream.of(
                new Case(PROJECT, "PSA_HISTORY(t) WHERE id = 1", ""),
                new Case("FilterAggregateTransposeRule", "DELETED_KEYS(t) WHERE id = 1", PROJECT),
                new Case(
                        "FilterSetOpTransposeRule",
                        "LDA_CONDENSED(feed) WHERE id = 1",
                        upToWindows + " KeyFilterWindowTranspose"),
                new Case("KeyFilterOperatorTranspose", "LDA_DELTA(t) WHERE id = 1", PROJECT),
                new Case("KeyFilterWindowTranspose", "LDA_CONDENSED(feed) WHERE id = 1", upToWindows),
                new Case("KeyFilterFilterTranspose", "PSA_CURRENT(t) WHERE id = 1", PROJECT),
                new Case(
                        "KeyFilterJoinTranspose",
                        "DELETED_KEYS(t) WHERE id = 1",
                        PROJECT + " FilterAggregateTransposeRule"),
                new Case("KeyFilterFenceTranspose", "LDA_DELTA(viewed) WHERE id = 1", TO_SCANS),
                new Case("KeyFilterToSql", "PSA_HISTORY(t) WHERE id IN (1, ?) AND id < 9", TO_SCANS),
                new Case("RedundantFilterRemoval", "PSA_HISTORY(t) WHERE id = 1 AND v = 2", ""),
                new Case("DeltaByIndicator", "LDA_DELTA(t) WHERE change_data_indicator = 'D'", PROJECT),
                new Case("PeriodPushdown", "PSA_JOINED(r) WHERE timeline_from < '2024-01-01' AND v = 2", ""),
                new Case("SemiJoinReduction", "PSA_JOINED(r) WHERE id = 1", TO_SCANS + "; KeyFilterToSql"),
                new Case("Expand", "PSA_JOINED_AS_OF(r, ?)", ""),
                new Case("ColumnPruning", "SELECT id FROM PSA_JOINED_AS_OF(r, ?)", "Expand"),
                new Case("JoinRemoval", "SELECT id FROM PSA_JOINED_AS_OF(r, ?)", "Expand; ColumnPruning"),
                new Case("DeltaByFullJoin", "LDA_DELTA(heap)", ""),
                new Case("DeltaByLookup", "LDA_DELTA(t)", ""),
                new Case("NeighboursByLookup", "LDA_CONDENSED(feed)", ""),
                new Case("SpansBySearch", "PSA_JOINED(r)", ""),
                new Case("SpansByBlocks", "PSA_JOINED(r)", "").on(Engine.DUCKDB),
                new Case("VersionsAtInstant", "PSA_HISTORY(t)" + AT_ONE_MOMENT, PROJECT + " PeriodPushdown"),
                new Case("LatestRowByLookup", "PSA_CURRENT(t)", ""),
                new Case("LatestRowByAggregate", "PSA_CURRENT(t)", "").on(Engine.DUCKDB),
                new Case("LatestRowByDistinctOn", "PSA_CURRENT(heap)", ""),
                new Case("LatestRowByWindow", "PSA_CURRENT(heap)", "").on(Engine.SQLSERVER));
    }

    /** Where the rule would change the rows, run a check on more of them, or be slower. */
    static Stream<Case> refusals() {
        return Stream.of(
                new Case("KeyFilterOperatorTranspose", "LDA_DELTA(finer) WHERE id = 1", PROJECT),
                new Case("KeyFilterOperatorTranspose", "LDA_DELTA(t) WHERE v = 1", PROJECT),
                new Case("KeyFilterFilterTranspose", "PSA_CURRENT(t) WHERE v = 1", PROJECT),
                new Case("KeyFilterFenceTranspose", "LDA_DELTA(checked) WHERE id = 1", TO_SCANS),
                new Case("DeltaByIndicator", "LDA_DELTA(t) WHERE change_data_indicator IN ('d', 'c')", PROJECT),
                new Case("PeriodPushdown", "PSA_JOINED(r) WHERE timeline_from > '2024-01-01'", ""),
                new Case("SemiJoinReduction", "PSA_JOINED(r)", ""),
                new Case("SemiJoinReduction", "PSA_JOINED(loose) WHERE id = 1", TO_SCANS + "; KeyFilterToSql"),
                new Case("JoinRemoval", "SELECT other_v FROM PSA_JOINED_AS_OF(r, ?)", "Expand; ColumnPruning"),
                new Case("JoinRemoval", "SELECT id FROM PSA_JOINED_AS_OF(loose, ?)", "Expand; ColumnPruning"),
                new Case("DeltaByFullJoin", "LDA_DELTA(viewed)", "").on(Engine.DUCKDB),
                new Case("VersionsAtInstant", "PSA_HISTORY(heap)" + AT_ONE_MOMENT, PROJECT + " PeriodPushdown"),
                new Case("LatestRowByLookup", "PSA_CURRENT(heap)", ""));
    }

    @ParameterizedTest
    @MethodSource("rewrites")
    void aRuleGivesItsGoldenPlan(Case test) throws Exception {
        Rel before = prepared(test);
        Trace trace = new Trace();
        Rel after = optimizer(test.rule).optimize(before, trace);
        assertThat(text(after)).isNotEqualTo(text(before));
        Golden.text(
                "rules/" + test.rule + ".txt",
                "%s\n\nBefore\n%s\n\n%s\n\nAfter\n%s\n"
                        .formatted(test.sql, text(before), String.join("\n", trace.lines()), text(after)));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void aRuleLeavesAloneWhatItMust(Case test) throws Exception {
        Rel before = prepared(test);
        assertThat(text(optimizer(test.rule).optimize(before))).isEqualTo(text(before));
    }

    @Test
    void everyRuleHasACase() {
        assertThat(rewrites().map(Case::rule))
                .containsExactlyInAnyOrderElementsOf(
                        rules().map(RelOptRule::toString).distinct().toList());
    }

    private Rel prepared(Case test) throws Exception {
        Dialect dialect = test.engine.dialect();
        Tokens tokens = new Tokens(test.sql, dialect.lexicon());
        List<TableReference> objects = new Scanner(tokens, name -> false).mentions();
        Path catalog = Files.writeString(folder.resolve("catalog.yaml"), CATALOG);
        return QueryPlan.of(
                        dialect,
                        new Binder(CatalogFile.read(catalog.toString()), new Tables()),
                        objects.get(0).invocation(),
                        UsageAnalyzer.of(tokens, objects, dialect::fold).apply(objects.get(0)),
                        optimizer(test.before))
                .rel();
    }

    private static Optimizer optimizer(String phases) {
        return new Optimizer(Stream.of(phases.split("; "))
                .filter(phase -> !phase.isEmpty())
                .map(phase -> Stream.of(phase.split(" ")).map(RulesTest::rule).toList())
                .toList());
    }

    private static RelOptRule rule(String name) {
        return rules().filter(rule -> rule.toString().equals(name)).findFirst().orElseThrow();
    }

    private static Stream<RelOptRule> rules() {
        return Rules.all().stream().flatMap(List::stream);
    }

    /** Long expressions are cut, as {@link ExpectedSqlTest} has them in full. */
    private static String text(Rel plan) {
        return RelOptUtil.toString(plan.node())
                .replace('\0', '_')
                .lines()
                .map(line -> line.length() > 150 ? line.substring(0, 150) + "…" : line)
                .collect(joining("\n"));
    }

    private static final class Tables extends Serverless {
        @Override
        public Optional<Table> table(TableName name) {
            String[] definition = TABLES.get(name.schema() + "." + name.name()).split("; ", -1);
            List<Column> columns =
                    Stream.of(definition[0].split(", ")).map(Tables::column).toList();
            List<Index> indexes = Stream.of(definition)
                    .skip(1)
                    .map(key -> List.of(key.split(", ")))
                    .map(key -> new Index(
                            columns.stream()
                                    .filter(column -> key.contains(column.name()))
                                    .toList(),
                            true,
                            true))
                    .toList();
            return Optional.of(
                    new Table(name, columns, indexes, Set.of("viewed", "texts").contains(name.name())));
        }

        private static Column column(String definition) {
            String[] parts = definition.split(" ", -1);
            ColumnType type = switch (parts[1]) {
                case "text" -> new ColumnType(Kind.TEXT, "varchar", "varchar(9)", 9, 0, null);
                case "numeric" -> new ColumnType(Kind.DECIMAL, "numeric", "numeric(20,2)", 20, 2, null);
                case "timestamp" -> new ColumnType(Kind.TIMESTAMP, "timestamp", "timestamp", 0, 6, null);
                default -> ColumnType.INT;
            };
            return new Column(parts[0], type, parts[0].equals("v"), Column.Filling.INSERTED);
        }

        @Override
        public boolean exists(TableName name) {
            return false;
        }
    }
}
