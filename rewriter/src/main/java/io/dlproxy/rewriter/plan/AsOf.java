package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.and;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.le;

import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.value.Timestamps;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code PSA_AS_OF} and {@code PSA_JOINED_AS_OF}: the state at one moment, as it was known at another. */
record AsOf(
        PlanBuilder planner,
        Expr at,
        Timestamps inscription,
        @Nullable Expr knownAt) {
    /** Each moment is in the clock of the column that it is compared with. */
    static AsOf of(PlanBuilder planner, Psa root, List<Argument> moments) {
        Timestamps inscription = new Timestamps(planner.scalars, Timestamps.clockOf(root, root.inscribed()));
        return new AsOf(
                planner,
                Arguments.moment(planner.timestamps(), moments.get(0)),
                inscription,
                moments.size() > 1 ? Arguments.moment(inscription, moments.get(1)) : null);
    }

    Rel plan(Psa psa) {
        Latest valid = valid(planner, psa);
        return valid.live().select(valid.stored().columns());
    }

    Rel joined(Tree tree) {
        State root = state(planner, tree, 0);
        return root.rel.select(Rel.concat(root.stored.row.get(tree.psa().business()), root.referenced));
    }

    /** A row is valid until a later one starts, so the valid row is the latest of those that have started. */
    private Latest valid(PlanBuilder narrowed, Psa psa) {
        PsaScan stored = new PsaScan(narrowed, psa);
        if (!stored.startDependsOnOtherRows()) {
            return Latest.of(narrowed, psa, row -> and(le(row.start(), at), isKnown(row)));
        }
        planner.note("chose for " + psa.table().name() + " a window over all rows, as its timeline may be NULL");
        Field from = Field.of("starts", stored.start());
        Rel started =
                stored.row.rel().where(isKnown(stored)).with(from).as("timed").where(le(from, at));
        return new Latest(Latest.numbered(started, stored), stored);
    }

    private Expr isKnown(PsaScan row) {
        return knownAt == null ? Exprs.TRUE : le(row.inscribed(inscription), knownAt);
    }

    private record State(Rel rel, PsaScan stored, List<Field> key, List<Field> referenced) {}

    private State state(PlanBuilder narrowed, Tree tree, int depth) {
        Latest valid = valid(narrowed, tree.psa());
        Rel rel = valid.live();
        List<Field> referenced = new ArrayList<>();
        for (Tree.Branch branch : tree.branches()) {
            State target = state(narrowed.along(tree.psa(), branch, depth + 1), branch.target(), depth + 1);
            List<Expr> foreignKey = planner.foreignKey(branch, valid.stored().row::get);
            // Naming the keys that are looked up keeps PostgreSQL from repeating the join inside each lookup.
            Field present = tree.psa().key().get(0).nullable()
                    ? valid.stored().row.get(branch.columns().get(0))
                    : valid.key().get(0);
            rel = rel.lookUp(
                    target.rel.as("referenced"),
                    eq(target.key, foreignKey),
                    planner.scalars.spanJoins().rare(present));
            referenced.addAll(Rel.concat(target.stored.row.get(branch.target().added()), target.referenced));
        }
        return new State(rel, valid.stored(), valid.key(), referenced);
    }
}
