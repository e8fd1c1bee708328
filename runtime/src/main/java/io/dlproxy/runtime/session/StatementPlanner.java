package io.dlproxy.runtime.session;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.OldNames;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.Rewritten;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.scan.StatementPrefilter;
import io.dlproxy.rewriter.scan.Statements;
import io.dlproxy.runtime.support.Log;
import java.sql.SQLException;
import java.util.Optional;

/** Gives a text the plan that fits its tables as they are now. It is for one thread at a time. */
record StatementPlanner(CatalogCache catalog, ServerProduct product, WatchedConnection watched) {
    /** The statements up to the offset {@code done} have had their effect. */
    Plan plan(String sql, int done) throws SQLException {
        long start = System.nanoTime();
        Plan plan;
        try {
            boolean cached = catalog.plans() != null;
            plan = cached(sql);
            if (cached && !holds(plan)) {
                catalog.dropPlans();
                plan = cached(sql);
            }
        } catch (DlproxyException perhapsCorrectedSince) {
            catalog.invalidate();
            plan = cached(sql);
        }
        if (plan.dependsOnTables() && (catalog.prefilter(sql) & StatementPrefilter.MAY_CHANGE_SCHEMA) != 0) {
            int next = statements(sql).orElseThrow().nextSwitch(done);
            refuseUndecidedOldName(next < 0 ? "" : sql.substring(next), plan);
        }
        Log.rewrote(plan.rewritten(), start);
        return plan;
    }

    /** For a text in a batch, which runs after we know not what, and so checks its tables itself. */
    Rewritten planBatched(String sql, boolean afterSwitch) throws SQLException {
        Plan alone = plan(sql, 0);
        if (afterSwitch) {
            refuseUndecidedOldName(sql, alone);
        }
        if (alone.rewritten().expansions().isEmpty()) {
            return alone.rewritten();
        }
        Rewritten guarded = cached(Statements.UNKNOWN_EFFECT + sql).rewritten();
        return guarded.withSql(guarded.sql().substring(Statements.UNKNOWN_EFFECT.length()));
    }

    boolean holds(Plan plan) throws SQLException {
        return plan.fingerprint == null
                || plan.fingerprint.holds(product.dialect().orElseThrow(), watched.connection());
    }

    /** Absent on an engine that has no dialect. */
    Optional<Statements> statements(String sql) throws SQLException {
        return product.dialect().map(dialect -> new Statements(new Tokens(sql, dialect.lexicon())));
    }

    private Plan cached(String sql) throws SQLException {
        PlanCache plans = catalog.plans();
        if (plans == null) {
            Optional<Dialect> dialect = product.dialect();
            if (dialect.isEmpty()) {
                Rewriter.refuseVirtual(sql, product.name());
                return new Plan(Rewritten.unchanged(sql), null);
            }
            plans = catalog.newPlans(dialect.get(), watched.connection());
        }
        return plans.of(sql);
    }

    /** A name that means a real table now may be an old name after a switch, and no guard could tell. */
    private void refuseUndecidedOldName(String afterSwitch, Plan plan) {
        boolean mayHaveOldName = (catalog.prefilter(afterSwitch)
                        & ~OldNames.NONE.prefilter().at(afterSwitch)
                        & StatementPrefilter.VIRTUAL)
                != 0;
        if (mayHaveOldName
                && plan.dependsOnTables()
                && plan.rewritten().expansions().isEmpty()) {
            throw DlproxyException.ofStatement(
                    "a table here could be one of the catalog's `views:` once the database or search"
                            + " path has been switched. Send the switch first, on its own.");
        }
    }
}
