package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.scan.Call;
import io.dlproxy.rewriter.scan.Procedure;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The script of each procedure. */
public final class Procedures {
    private Procedures() {}

    public static Script plan(Dialect dialect, Binder binder, Call call, Map<Integer, @Nullable String> parameters)
            throws SQLException {
        return plan(
                dialect,
                binder,
                call.procedure(),
                String.valueOf(Call.text(call.object(), parameters)),
                Options.of(dialect.scalars(), option -> Call.text(call.options().get(option), parameters)),
                /* stored= */ false);
    }

    /** The script of a stored procedure, given its SQL for each option. */
    public static Script stored(
            Dialect dialect, Binder binder, Procedure procedure, String name, UnaryOperator<String> variable)
            throws SQLException {
        return plan(dialect, binder, procedure, name, Options.ofVariables(variable), /* stored= */ true);
    }

    private static Script plan(
            Dialect dialect, Binder binder, Procedure procedure, String name, Options options, boolean stored)
            throws SQLException {
        if (procedure == Procedure.NORMALIZE) {
            Steps steps = new Steps(new PlanBuilder(dialect), binder.definitions(), stored);
            Entity entity = binder.catalog().entities().get(name);
            new Normalize(steps, binder.staging(entity)).plan();
            return steps.script(entity.name());
        }
        DataObject object = binder.catalog().objects().get(name);
        Steps steps = new Steps(new PlanBuilder(dialect, object.conventions().clock()), binder.definitions(), stored);
        switch (procedure) {
            case LOAD -> new PsaLoad(steps, binder, object, options).load();
            case LOAD_LANDING -> new PsaLoad(steps, binder, object, options).loadLanding();
            case LOAD_PSA -> new PsaLoad(steps, binder, object, options).loadPsa();
            case MARK_DELETED -> new DeletedRows(steps, binder, object, options).mark();
            case ARCHIVE_DELETED -> new DeletedRows(steps, binder, object, options).archive();
            default -> {
                return steps.script(object.name(), new DeletedRows(steps, binder, object, options).view());
            }
        }
        return steps.script(object.name());
    }

    /** The procedures that a nightly run calls for an object, in their order. */
    public static List<Procedure> routine(DataObject object) {
        List<Procedure> procedures = new ArrayList<>();
        if (object.psa() != null) {
            psaLoad(object).ifPresent(procedures::add);
        }
        if (object.warehouse().stream().anyMatch(table -> table.deletedFlag() != null)) {
            procedures.add(Procedure.MARK_DELETED);
        }
        if (object.warehouse().stream().anyMatch(table -> table.archive() != null)) {
            procedures.add(Procedure.ARCHIVE_DELETED);
        }
        return procedures;
    }

    /** Whether the object has a PSA and a source, but no procedure can bring the one into the other. */
    public static boolean cannotLoadPsa(DataObject object) {
        return object.psa() != null
                && object.source() != null
                && psaLoad(object).isEmpty();
    }

    /** A source on another server reaches the PSA only through a landing table that another program fills. */
    private static Optional<Procedure> psaLoad(DataObject object) {
        Source source = object.source();
        if (object.hasLocalInput()) {
            return Optional.of(Procedure.LOAD);
        }
        return Optional.ofNullable(object.landing())
                .map(landing -> source == null ? Procedure.LOAD : Procedure.LOAD_PSA);
    }
}
