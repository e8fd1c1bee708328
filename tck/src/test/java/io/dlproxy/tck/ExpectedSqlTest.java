package io.dlproxy.tck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.load.LoadSql;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.Golden;
import io.dlproxy.tck.harness.SampleTables;
import io.dlproxy.tck.harness.TransactSqlRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The SQL that we generate for each engine, against the files in {@code src/test/golden}. It needs no database. */
class ExpectedSqlTest {
    private static final String CATALOG = """
            objects:
              customer:
                source: '[150_Staging].src.customer'
                psa: psa.customer
                timeline: since
                references: {category: {columns: [category_id], select: [name]}}
                warehouse: {table: ods.customer, deletedFlag: is_deleted, keep: [-1]}
              category: {key: [id], psa: psa.category}
              sale: {psa: psa.sale, references: {customer: {columns: [customer_id]}}}
              legacy: {source: src.keyed, psa: psa.customer, checksumRecipe: vdw}
              heap: {key: [id], source: src.customer, psa: psa.heap}
              keyed_heap: {key: [id], source: src.keyed, psa: psa.heap}
              feed: {psa: psa.customer, changes: {table: src.changes, timestamp: changed, sequence: [seq], indicator: op}}
              landed: {source: src.keyed, landing: lda.customer, psa: psa.customer}
              archived: {key: [id], source: src.keyed, warehouse: {table: edw.customer, archive: del.customer}}
            entities:
              station: {table: dw.station, id: id, key: [name]}
              route:
                table: dw.route
                staging: stg.route
                id: id
                key: [code]
                references: {station_id: {entity: station, columns: [station]}}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', textBlock = """
            delta; *; LDA_DELTA(customer)
            delta_key; *; LDA_DELTA(customer) WHERE id = ?
            delta_deletes; *; LDA_DELTA(customer) WHERE CHANGE_DATA_INDICATOR = 'D'
            delta_upserts; *; LDA_DELTA(customer) WHERE CHANGE_DATA_INDICATOR = 'C'
            delta_columns; id; LDA_DELTA(customer)
            delta_vdw_unique; *; LDA_DELTA(legacy)
            delta_unindexed; *; LDA_DELTA(heap)
            delta_unindexed_unique; *; LDA_DELTA(keyed_heap)
            delta_unindexed_unique_key; *; LDA_DELTA(keyed_heap) WHERE id IN (1, 2)
            delta_unindexed_unique_deletes; *; LDA_DELTA(keyed_heap) WHERE CHANGE_DATA_INDICATOR = 'D'
            condensed; *; LDA_CONDENSED(feed)
            condensed_by_week; *; LDA_CONDENSED(feed, 'week')
            condensed_key; *; LDA_CONDENSED(feed) WHERE id = ?
            condensed_columns; id; LDA_CONDENSED(feed)
            current; *; PSA_CURRENT(customer) WITH (NOLOCK)
            current_key; *; PSA_CURRENT(customer) WHERE id = ?
            current_columns; name; PSA_CURRENT(customer)
            current_unindexed; *; PSA_CURRENT(heap)
            current_unindexed_key; *; PSA_CURRENT(heap) WHERE id BETWEEN 1 AND 9
            history; *; PSA_HISTORY(customer)
            history_key; *; PSA_HISTORY(customer) WHERE id = ?
            history_moment; *; PSA_HISTORY(customer) WHERE TIMELINE_FROM <= '2024-01-01' AND TIMELINE_TO > '2024-01-01'
            history_columns; id, TIMELINE_FROM; PSA_HISTORY(customer)
            history_unindexed_moment; *; PSA_HISTORY(heap) WHERE TIMELINE_FROM <= '2024-01-01' AND TIMELINE_TO > '2024-01-01'
            as_of; *; PSA_AS_OF(category, '2024-01-01', ?)
            as_of_indexed; *; PSA_AS_OF(customer, ?)
            as_of_key; *; PSA_AS_OF(customer, ?) WHERE id = ?
            as_of_columns; name; PSA_AS_OF(customer, ?)
            joined; *; PSA_JOINED(customer)
            joined_key; *; PSA_JOINED(customer) WHERE id = ?
            joined_moment; *; PSA_JOINED(customer) WHERE TIMELINE_FROM <= '2024-01-01' AND TIMELINE_TO > '2024-01-01'
            joined_columns; id, category_name; PSA_JOINED(customer)
            joined_chain; *; PSA_JOINED(sale)
            joined_chain_key; *; PSA_JOINED(sale) WHERE id = ?
            joined_as_of; *; PSA_JOINED_AS_OF(customer, ?)
            joined_as_of_key; *; PSA_JOINED_AS_OF(customer, ?) WHERE id = ?
            joined_as_of_chain; *; PSA_JOINED_AS_OF(sale, ?)
            joined_as_of_chain_key; *; PSA_JOINED_AS_OF(sale, ?) WHERE id = ?
            joined_as_of_chain_columns; id, customer_name; PSA_JOINED_AS_OF(sale, ?)
            deleted_keys; *; DELETED_KEYS(customer)
            deleted_keys_key; *; DELETED_KEYS(customer) WHERE id > ?
            """)
    void eachPatternGivesItsGoldenText(String name, String columns, String from) {
        assertAll(Stream.of(Engine.values()).map(engine -> () -> {
            String table = engine == Engine.SQLSERVER ? from : from.replace(" WITH (NOLOCK)", "");
            expect(
                    engine,
                    name,
                    rewriter(engine)
                            .rewrite("SELECT " + columns + " FROM " + table)
                            .sql());
        }));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            load, LOAD(legacy)
            load_unindexed, LOAD(heap)
            load_feed, LOAD(feed)
            load_through_landing, LOAD(landed)
            load_landing, LOAD_LANDING(landed)
            load_psa, LOAD_PSA(landed)
            mark_deleted, MARK_DELETED(customer)
            archive_deleted, ARCHIVE_DELETED(archived)
            normalize, NORMALIZE(route)
            undo_load, UNDO_LOAD(landed)
            erase, 'ERASE(landed, 42)'
            """)
    void aLoadGivesItsGoldenSteps(String name, String call) {
        assertAll(Stream.of(Engine.values()).map(engine -> () -> {
            Rewriter rewriter = rewriter(engine);
            expect(
                    engine,
                    name,
                    new LoadSql(rewriter.dialect())
                            .explain(rewriter.plan(
                                    rewriter.rewrite("CALL dlproxy." + call).job(), Map.of())));
        }));
    }

    private Rewriter rewriter(Engine engine) throws IOException {
        Path catalog = Files.writeString(folder.resolve("catalog.yaml"), CATALOG);
        return new Rewriter(
                engine.dialect(), new SampleTables(engine), definitions -> CatalogFile.read(catalog.toString()));
    }

    private static void expect(Engine engine, String name, String sql) throws IOException {
        if (engine == Engine.SQLSERVER) {
            assertThat(TransactSqlRules.violations(sql)).as(name).isEmpty();
        }
        Golden.text(engine.name().toLowerCase(Locale.ROOT) + "/" + name + ".sql", sql.strip() + "\n");
    }
}
