package io.dlproxy.cli.export;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.Place;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.AvailablePattern;
import io.dlproxy.rewriter.QueryPlan;
import io.dlproxy.rewriter.algebra.Algebra;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.dialect.Fingerprints;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.dialect.TableGuard;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.load.LoadSql;
import io.dlproxy.rewriter.pattern.PatternCall;
import io.dlproxy.rewriter.print.PlanPrinter;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.rewriter.scan.Invocation;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Collects the exports of objects and entities, from the same plans and steps that the driver runs. */
public final class Exporter {
    private final Dialect dialect;
    private final Exports engine;
    private final Binder binder;
    private final Map<String, Export> exports = new LinkedHashMap<>();
    private final Set<String> setup = new LinkedHashSet<>();
    private final List<DlproxyException> refusals = new ArrayList<>();

    public Exporter(Dialect dialect, Binder binder) {
        this.dialect = dialect;
        this.engine = dialect.exports();
        this.binder = binder;
    }

    public List<Export> exports() {
        return List.copyOf(exports.values());
    }

    /** The statements that create those of dlproxy's own tables which the procedures need. */
    public List<String> setup() {
        return List.copyOf(setup);
    }

    /** Why some could not be made. One that cannot stops no other. */
    public List<String> problems() {
        return refusals.stream()
                .map(refusal -> String.valueOf(refusal.getMessage()))
                .distinct()
                .toList();
    }

    @FunctionalInterface
    private interface Work {
        void run() throws SQLException;
    }

    private void attempt(Work work) throws SQLException {
        try {
            work.run();
        } catch (DlproxyException refusal) {
            refusals.add(refusal);
        }
    }

    public void addObject(String name) throws SQLException {
        attempt(() -> {
            DataObject object = binder.catalog().objects().get(name);
            for (AvailablePattern offer : AvailablePattern.of(object)) {
                attempt(() -> pattern(offer));
            }
            for (Procedure procedure : Procedure.exportableFor(object)) {
                attempt(() -> procedure(procedure, object.name(), object.place()));
            }
        });
    }

    public void addEntity(String name) throws SQLException {
        attempt(() -> {
            Entity entity = binder.catalog().entities().get(name);
            for (Procedure procedure : Procedure.applyingTo(entity)) {
                procedure(procedure, entity.name(), entity.place());
            }
        });
    }

    private void pattern(AvailablePattern offer) throws SQLException {
        Place place = offer.object().place();
        if (offer.isView()) {
            view(offer);
        }
        List<Exports.FunctionParameter> parameters = new ArrayList<>();
        List<Argument> arguments = new ArrayList<>();
        for (Parameter declared : offer.pattern().signature().parameters()) {
            String name = declared.name();
            // Without any argument, a pattern is its view.
            boolean optional = !declared.required() && !parameters.isEmpty();
            Exports.FunctionParameter parameter = declared.type().isMoment()
                    ? moment(offer, declared)
                    : new Exports.FunctionParameter(name, dialect.ddl().text(30), optional, null);
            parameters.add(parameter);
            String variable = engine.variable(name, parameters.size());
            arguments.add(new Argument.Variable(
                    optional
                            ? "COALESCE(CAST(%1$s AS %2$s), CAST('9999-12-31 23:59:59' AS %2$s))"
                                    .formatted(variable, parameter.type().declaration())
                            : variable));
        }
        if (!parameters.isEmpty() && offer.pattern().takesArgumentsFor(offer.object())) {
            String name = offer.isView() ? offer.name() + "_per" : offer.name();
            Set<TableName> used = new LinkedHashSet<>();
            String plan = plan(offer, arguments, used);
            List<Column> columns = columns(offer);
            String query = guarded(plan, columns, guard(name, offer.pattern().comparesColumns(), used, false));
            add(name, place, slot -> engine.function(slot, parameters, columns, query));
        }
    }

    private Exports.FunctionParameter moment(AvailablePattern offer, Parameter declared) throws SQLException {
        Clock clock = PatternCall.clockOf(binder.psa(offer.object()), declared.type());
        UnaryOperator<String> ofText = text -> PlanPrinter.text(
                new Algebra()
                        .integers("(SELECT 1 AS one)", "once", "one")
                        .select(List.of(Field.of(
                                "moment", dialect.scalars().dateTimes().moment(Exprs.sql(text), clock, false)))),
                dialect.syntax());
        return new Exports.FunctionParameter(
                declared.name(), engine.momentType(dialect.scalars(), clock), !declared.required(), ofText);
    }

    /** A view reads with its owner's rights, which lets in readers who were granted only it, but bypasses row security. */
    private void view(AvailablePattern offer) throws SQLException {
        Set<TableName> used = new LinkedHashSet<>();
        String plan = plan(offer, List.of(), used);
        boolean asReader = hasRowSecurity(used, offer.object().place());
        String query = guarded(
                plan, columns(offer), guard(offer.name(), offer.pattern().comparesColumns(), used, !asReader));
        add(offer.name(), offer.object().place(), slot -> engine.view(slot, query, asReader));
    }

    private boolean hasRowSecurity(Set<TableName> tables, Place place) throws SQLException {
        Optional<String> lacking = engine.lacksViewsAsReader();
        for (TableName table : lacking.isEmpty() ? Set.<TableName>of() : tables) {
            if (binder.definitions()
                    .texts(dialect.fingerprints().facts(table))
                    .contains(Fingerprints.ROW_SECURITY_ON)) {
                if (!binder.definitions().texts(lacking.orElseThrow()).isEmpty()) {
                    throw place.refuse(table + " has row security, which a view would bypass on this version of "
                            + dialect.productName() + ". Read it through the driver, or upgrade the server.");
                }
                return true;
            }
        }
        return false;
    }

    private List<Column> columns(AvailablePattern offer) throws SQLException {
        return offer.pattern().columns(dialect, binder, offer.object()).columns();
    }

    private String plan(AvailablePattern offer, List<Argument> arguments, Set<TableName> used) throws SQLException {
        Invocation call = new Invocation(offer.pattern(), offer.object().name(), arguments);
        return PlanPrinter.text(
                QueryPlan.of(dialect, binder.reportingTo(used), call).rel(), dialect.syntax());
    }

    private TableGuard guard(String name, boolean strict, Set<TableName> used, boolean noRowSecurity)
            throws SQLException {
        TableGuard guard = new TableGuard(
                dialect,
                binder.definitions(),
                strict,
                Signature.SCHEMA + "." + name + " was exported, so export again. Run "
                        + (strict ? "`dlproxy ddl --apply` if a source has changed, and then " : "")
                        + "`dlproxy export --apply`.");
        for (TableName table : used) {
            guard.expect(table, noRowSecurity);
        }
        return guard;
    }

    private static String guarded(String plan, List<Column> columns, TableGuard guard) {
        TableGuard.Wrapping wrapping = guard.around(columns);
        return wrapping.before() + plan + wrapping.after();
    }

    private void procedure(Procedure procedure, String object, Place place) throws SQLException {
        String name = Names.fold(procedure + "_" + object);
        Set<TableName> used = new LinkedHashSet<>();
        Procedure.Stored stored = procedure.planStored(dialect, binder.reportingTo(used), object);
        Script planned = stored.script();
        // Once more at the end, as a table can change while the load waits for a lock.
        Script script = guard(name, true, used, false)
                .problem()
                .map(Step.Precondition::new)
                .map(planned::between)
                .orElse(planned);
        StepPrinter printer = new LoadSql(dialect).printer(StepPrinter.Host.STORED_PROCEDURE);
        add(name, place, slot -> engine.procedure(slot, stored.key(), stored.signature(), script, printer));
        if (exports.containsKey(name)) {
            setup.addAll(script.setup().statements());
        }
    }

    private void add(String name, Place place, Function<Exports.Slot, List<String>> define) {
        Export export = Export.of(dialect, name, define);
        if (export.statements().isEmpty()) {
            return;
        }
        if (!dialect.syntax().fits(name)) {
            throw place.refuse("the name " + name + " is too long for this database. Give the object a shorter one.");
        }
        if (exports.putIfAbsent(name, export) != null) {
            throw place.refuse("two exports would be named " + name + ". Rename one of their objects.");
        }
    }
}
