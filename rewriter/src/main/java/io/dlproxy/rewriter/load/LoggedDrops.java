package io.dlproxy.rewriter.load;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isAnyOf;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.string;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.algebra.Order;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.ddl.Evolution;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.signature.Signature;
import java.sql.SQLException;
import java.util.List;

/** The columns that a load found dropped, as its row in the log names them. A column that is new since is not their new name. */
public record LoggedDrops(Dialect dialect, Definitions definitions) implements Evolution.KnownDrops {
    static String note(Column dropped) {
        return "not delivered: " + dropped.name();
    }

    /** By the newest load that read the source. None if this login has no log to read. */
    @Override
    public List<Column> of(Psa psa) throws SQLException {
        TableName table = psa.table().name();
        if (!definitions
                .texts(dialect.ownTables().facts(table.database(), List.of(OwnSchema.LOG_TABLE)))
                .contains("SELECT " + OwnSchema.LOG_TABLE)) {
            return List.of();
        }
        PlanBuilder planner = new PlanBuilder(dialect);
        LogTable log = LogTable.of(dialect, new TableName(table.database(), Signature.SCHEMA, OwnSchema.LOG_TABLE));
        TableScan row = planner.algebra.read(log.table(), "load_log");
        Rel newest = row.rel()
                .where(
                        eq(row.get(log.column(LogTable.TABLE_NAME)), LoadLog.tableName(table)),
                        isAnyOf(
                                row.get(log.column(LogTable.PROCEDURE)),
                                List.of(
                                        string("LOAD"),
                                        string(psa.object().hasLocalInput() ? "LOAD_LANDING" : "LOAD_PSA"))),
                        ne(row.get(log.column(LogTable.STATUS)), string(LogTable.FAILED)))
                .first(List.of(new Order(row.get(log.column(LogTable.LOAD_ID)), true, false)))
                .select(List.of(row.get(log.column(LogTable.DETAIL))));
        List<String> notes =
                definitions.texts("SELECT * FROM " + new LoadSql(dialect).of(newest) + " AS newest").stream()
                        .flatMap(String::lines)
                        .toList();
        return psa.business().stream()
                .filter(column -> notes.contains(note(column)))
                .toList();
    }
}
