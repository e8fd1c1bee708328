package io.dlproxy.tck;

import static io.dlproxy.tck.CommandLineTest.dlproxy;
import static io.dlproxy.tck.harness.Stepping.proxy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Column.Filling;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.cli.export.Exporter;
import io.dlproxy.driver.wrap.ConnectionWrapper;
import io.dlproxy.rewriter.dialect.Command;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.dialect.sqlserver.SqlServer;
import io.dlproxy.rewriter.dialect.sqlserver.SqlServerTypes;
import io.dlproxy.rewriter.load.LoadSql;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.rewriter.step.Step;
import io.dlproxy.runtime.connect.ConnectionSpec;
import io.dlproxy.runtime.support.JdbcMetadata;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Guest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.harness.Serverless;
import io.dlproxy.tck.harness.TransactSqlRules;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What loads must mind on SQL Server alone: held by the T-SQL that they generate, and on a server where there is one. */
class SqlServerLoadsTest {
    private static final String CATALOG = """
            objects:
              o: {key: [id], source: src.o, landing: lda.o, psa: psa.o, warehouse: {table: dw.o, archive: dw.old}}
              viewed: {key: [id], source: src.viewed, psa: psa.o}
              far: {key: [id], source: {connection: far, table: o}, warehouse: {table: dw.o, archive: dw.old}}
            entities:
              e: {table: dw.e, staging: src.o, id: nr, key: [id]}
            connections:
              far: {url: 'jdbc:duckdb:'}
            """;

    private static final String FABRIC_OR_SYNAPSE = "AS int) IN (6, 11)";

    @TempDir
    private Path folder;

    /** The PSA's key is an IDENTITY, and src.viewed a view of src.o. */
    private static final class Tables extends Serverless {
        private final String edition;

        Tables(String edition) {
            this.edition = edition;
        }

        @Override
        public Optional<Table> table(TableName name) {
            List<Column> columns = new ArrayList<>(List.of(
                    column("id", "int", name.schema().equals("psa") ? Filling.IDENTITY : Filling.INSERTED),
                    column("v", "varchar", Filling.INSERTED)));
            if (Set.of("lda", "psa").contains(name.schema())) {
                columns.add(column("inscription_timestamp", "datetime2", Filling.INSERTED));
                columns.add(column("change_data_indicator", "char", Filling.INSERTED));
                columns.add(column("audit_trail_id", "int", Filling.INSERTED));
            } else if (name.name().equals("e")) {
                columns.add(column("nr", "int", Filling.IDENTITY));
            }
            return Optional.of(new Table(name, columns, List.of(), name.name().equals("viewed")));
        }

        private static Column column(String name, String type, Filling filling) {
            boolean text = type.endsWith("char");
            return new Column(
                    name,
                    SqlServerTypes.of(
                            type, 8, 10, type.equals("datetime2") ? 7 : 0, text ? "Latin1_General_CI_AS" : null),
                    true,
                    filling);
        }

        @Override
        public boolean exists(TableName name) {
            return false;
        }

        @Override
        public List<String> texts(String query) {
            return query.contains("EngineEdition") ? List.of(edition) : List.of();
        }

        @Override
        public Map<TableName, Set<String>> columnsBehind(TableName view) {
            return Map.of(new TableName(null, "src", "o"), Set.of("v"));
        }
    }

    private final StepPrinter printer = new LoadSql(new SqlServer()).printer(StepPrinter.Host.STORED_PROCEDURE);

    private Binder binder(String edition) throws Exception {
        Path catalog = Files.writeString(folder.resolve("catalog.yaml"), CATALOG);
        return new Binder(CatalogFile.read(catalog.toString()), new Tables(edition));
    }

    private List<Step> steps(Procedure procedure, String object) throws Exception {
        return procedure
                .planStored(new SqlServer(), binder(""), object)
                .script()
                .steps();
    }

    private List<String> checksBeforeAnyWrite(Procedure procedure, String object) throws Exception {
        return steps(procedure, object).stream()
                .takeWhile(step -> !(step instanceof Step.Action action
                        && printer.commands(action).stream().anyMatch(Command.Write.class::isInstance)))
                .filter(Step.Check.class::isInstance)
                .flatMap(step -> printer.statements(step).stream())
                .toList();
    }

    private void expectChecked(Procedure procedure, String object, String table, String columns) throws Exception {
        String id = "OBJECT_ID(N'" + table + "')";
        assertThat(checksBeforeAnyWrite(procedure, object))
                .anySatisfy(sql -> assertThat(sql).contains(id, "is_masked = 1 AND c.name IN (" + columns, "UNMASK"))
                .anySatisfy(sql -> assertThat(sql).contains("f.target_object_id = " + id));
    }

    @Test
    void everyLoadLooksForMasksAndPoliciesOnWhatItReads() throws Exception {
        expectChecked(Procedure.ARCHIVE_DELETED, "o", "[dw].[o]", "N'id', N'v')");
        expectChecked(Procedure.ARCHIVE_DELETED, "o", "[src].[o]", "N'id')");
        expectChecked(Procedure.NORMALIZE, "e", "[src].[o]", "N'id', N'v')");
        expectChecked(Procedure.NORMALIZE, "e", "[dw].[e]", "N'id', N'v'");
        expectChecked(Procedure.LOAD, "viewed", "[src].[o]", "N'v')");
        for (String table : List.of("[src].[o]", "[lda].[o]", "[psa].[o]")) {
            expectChecked(Procedure.LOAD, "o", table, "N'id', N'v'");
        }
    }

    /** The definitions of the exported procedures. */
    private List<String> procedures() throws Exception {
        Exporter exporter = new Exporter(new SqlServer(), binder(""));
        exporter.addObject("o");
        exporter.addEntity("e");
        assertThat(exporter.problems()).isEmpty();
        return exporter.exports().stream()
                .map(export -> export.statements().get(0))
                .filter(sql -> sql.contains("N'PROCEDURE "))
                .map(sql -> sql.substring(sql.indexOf("N'") + 2, sql.lastIndexOf("';\nIF OBJECT_ID("))
                        .replace("''", "'"))
                .toList();
    }

    @Test
    void aProcedureReadsItsVariablesOutsideExecAndSumsNoNull() throws Exception {
        assertThat(procedures())
                .hasSize(7)
                .anySatisfy(sql -> assertThat(sql)
                        .containsPattern("(?s)\nSET IDENTITY_INSERT \\[psa].\\[o] ON;.*@audit_trail_id.* OFF;"))
                .allSatisfy(sql -> {
                    assertThat(sql).doesNotContain("EXEC(N'SET IDENTITY_INSERT").contains("SUM(CASE");
                    assertThat(sql).doesNotContainPattern("SUM\\(CASE WHEN [^\n]*? THEN \\w+ END\\)");
                    assertThat(TransactSqlRules.violations(sql.replaceAll("(?s)/\\*.*?\\*/", "")))
                            .isEmpty();
                });
    }

    @Test
    void aTemporaryHeapIsGroupedAndNotJoinedToItself() throws Exception {
        assertThat(checksBeforeAnyWrite(Procedure.LOAD, "viewed"))
                .filteredOn(sql -> sql.contains("changed while"))
                .singleElement()
                .satisfies(sql -> assertThat(sql).contains("GROUP BY").containsOnlyOnce("#dlproxy_batch"));
        assertThat(steps(Procedure.ARCHIVE_DELETED, "far"))
                .flatMap(printer::statements)
                .filteredOn(sql -> sql.contains("FROM [#dlproxy_unmatched"))
                .singleElement()
                .satisfies(sql -> assertThat(sql).contains("GROUP BY").containsOnlyOnce("#dlproxy_unmatched"));
    }

    @Test
    void fabricAndSynapseAreRefusedLoadsButGetViews() throws Exception {
        Exporter exporter = new Exporter(new SqlServer(), binder("without loads"));
        exporter.addObject("viewed");
        assertThat(exporter.problems()).singleElement().asString().contains("Fabric", "Synapse");
        assertThat(exporter.exports()).anyMatch(export -> export.name().equals("psa_current_viewed"));
    }

    /** The stand-in server knows one table, and nothing about it. */
    @Test
    void theyAreSentNoRowCountAndTheirKeysCountForNothing() throws Exception {
        List<String> sent = new ArrayList<>();
        AtomicBoolean found = new AtomicBoolean();
        ResultSet rows = proxy(ResultSet.class, (self, method, arguments) -> switch (method.getName()) {
            case "next" -> !found.getAndSet(true);
            case "getString" -> "t";
            default -> null;
        });
        PreparedStatement statement = proxy(
                PreparedStatement.class,
                (self, method, arguments) -> method.getName().equals("executeQuery") ? rows : null);
        Connection connection = proxy(Connection.class, (self, method, arguments) -> {
            sent.add((String) arguments[0]);
            return statement;
        });
        JdbcMetadata.definitions(new SqlServer(), connection).table(new TableName(null, "t", "t"));
        assertThat(sent)
                .allSatisfy(sql -> assertThat(sql)
                        .containsOnlyOnce("SET ROWCOUNT")
                        .contains(FABRIC_OR_SYNAPSE + " THEN N'' ELSE N'SET ROWCOUNT 0; '"))
                .anySatisfy(sql -> assertThat(sql).contains(FABRIC_OR_SYNAPSE + " THEN 0 ELSE i.is_unique END"));
    }

    /** Every edition passes for theirs here. */
    @EngineTest(Engine.SQLSERVER)
    void aServerOfTheirEditionReadsButTrustsNoKeyAndLoadsNothing(Db db) throws Exception {
        db.run("CREATE TABLE src.o (id int PRIMARY KEY)", "INSERT INTO src.o VALUES (1)");
        db.psa("o", "id", "id int NOT NULL");
        db.objects("o: {source: src.o, psa: psa.o}");
        Connection real = db.connect(db.realUrl());
        Connection fabric = proxy(Connection.class, (self, method, arguments) -> {
            if (method.getName().equals("prepareStatement")) {
                arguments[0] = ((String) arguments[0]).replace(FABRIC_OR_SYNAPSE, "AS int) > 0");
            }
            return method.invoke(real, arguments);
        });
        Table source = JdbcMetadata.definitions(new SqlServer(), fabric)
                .table(new TableName(null, "src", "o"))
                .orElseThrow();
        assertThat(source.primaryKey()).isEqualTo(source.columns());
        assertThat(source.isUnique(source.columns())).isFalse();
        Connection ours = ConnectionWrapper.around(fabric, ConnectionSpec.of(db.url(), null));
        assertThat(Rows.of(ours, "SELECT id FROM LDA_DELTA(o)")).containsExactly("1");
        assertThatThrownBy(() -> Rows.of(ours, "CALL dlproxy.LOAD(o)")).hasMessageContaining("Fabric");
    }

    private static void open(Db db) throws Exception {
        db.run(
                "CREATE TABLE src.o (id int, v varchar(9))",
                "CREATE VIEW src.viewed AS SELECT id, LOWER(v) AS v FROM src.o",
                "CREATE TABLE lda.o (id int, v varchar(9), audit_trail_id int, " + Db.TECHNICAL + ")",
                "CREATE TABLE psa.o (id int IDENTITY, v varchar(9), audit_trail_id int, " + Db.TECHNICAL + ")",
                "CREATE TABLE dw.o (id int, v varchar(9))",
                "CREATE TABLE dw.old (id int, v varchar(9))",
                "CREATE TABLE dw.e (nr int, id int, v varchar(9))",
                "INSERT INTO src.o VALUES (5, 'a'), (6, 'b')",
                "INSERT INTO dw.o VALUES (5, 'a'), (6, 'b'), (7, 'c')");
        db.catalog(CATALOG);
    }

    private static Connection loader(Db db, Guest guest) throws Exception {
        db.run("GRANT SELECT, INSERT, UPDATE, DELETE, ALTER TO " + guest.name);
        return guest.connect();
    }

    @EngineTest(Engine.SQLSERVER)
    void anExportedLoadFillsAnIdentityKeyAndTheAuditTrail(Db db) throws Exception {
        open(db);
        assertThat(dlproxy("export", "--apply", "--url", db.url(), "viewed").err())
                .isEmpty();
        assertThat(Rows.of(db.connect(db.realUrl()), "EXEC dlproxy.load_viewed @audit_trail_id = 42"))
                .containsExactly("viewed|2|0|0");
        db.expect("SELECT id, audit_trail_id FROM psa.o", "5|42", "6|42");
    }

    @EngineTest(Engine.SQLSERVER)
    void aLoginThatSeesMasksLoadsNothing(Db db) throws Exception {
        db.notOnBabelfish("has no masks");
        open(db);
        db.run(
                "ALTER TABLE src.o ALTER COLUMN v ADD MASKED WITH (FUNCTION = 'default()')",
                "ALTER TABLE dw.o ALTER COLUMN v ADD MASKED WITH (FUNCTION = 'default()')");
        List<String> calls = List.of("LOAD(o)", "LOAD(viewed)", "ARCHIVE_DELETED(o)", "NORMALIZE(e)");
        try (Guest guest = new Guest(db)) {
            Connection connection = loader(db, guest);
            for (String call : calls) {
                assertThatThrownBy(() -> Rows.of(connection, "CALL dlproxy." + call), "%s", call)
                        .hasMessageContainingAll("o.v is masked", "UNMASK");
            }
            db.expect("SELECT v FROM psa.o UNION ALL SELECT v FROM dw.old UNION ALL SELECT v FROM dw.e");
            db.run("GRANT UNMASK TO " + guest.name);
            for (String call : calls) {
                Rows.of(connection, "CALL dlproxy." + call);
            }
            db.expect(
                    "SELECT v FROM psa.o UNION ALL SELECT v FROM dw.old UNION ALL SELECT v FROM dw.e",
                    "a",
                    "b",
                    "c",
                    "a",
                    "b");
        }
    }

    @EngineTest(Engine.SQLSERVER)
    void norDoesOneFromWhichAPolicyHidesRows(Db db) throws Exception {
        db.notOnBabelfish("has no security policies");
        open(db);
        db.run(
                "CREATE FUNCTION src.admits (@id int) RETURNS TABLE WITH SCHEMABINDING AS RETURN SELECT 1 AS one WHERE @id = 5 OR USER_NAME() = 'dbo'",
                "CREATE SECURITY POLICY src.own ADD FILTER PREDICATE src.admits(id) ON src.o");
        try (Guest guest = new Guest(db)) {
            Connection connection = loader(db, guest);
            for (String call : List.of("LOAD(o)", "LOAD(viewed)", "ARCHIVE_DELETED(o, force => true)")) {
                assertThatThrownBy(() -> Rows.of(connection, "CALL dlproxy." + call), "%s", call)
                        .hasMessageContaining("row security may hide rows of src.o");
            }
            db.call("ARCHIVE_DELETED(o)", "0|0|1");
        } finally {
            db.run("DROP SECURITY POLICY src.own");
        }
    }
}
