package io.dlproxy.cli.check;

import static io.dlproxy.cli.check.Findings.Severity.ERROR;
import static io.dlproxy.cli.check.Findings.Severity.WARNING;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.cli.adopt.Evidence;
import io.dlproxy.cli.export.Export;
import io.dlproxy.cli.export.Exporter;
import io.dlproxy.rewriter.AvailablePattern;
import io.dlproxy.rewriter.QueryPlan;
import io.dlproxy.rewriter.ddl.Evolution;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.load.CrossDatabaseLanding;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.pattern.Pattern;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.procedure.Call;
import io.dlproxy.rewriter.procedure.Procedure;
import io.dlproxy.rewriter.scan.Invocation;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Validates a catalog against a database. What does not bind or plan is an error; the rest are warnings. */
public final class CatalogCheck {
    private final Dialect dialect;
    private final Catalog catalog;
    private final Binder actual;
    private final Evolution evolution;
    private final Set<String> evolving = new HashSet<>();
    private final Binder binder;
    private final StoredRows rows;
    private final Findings findings = new Findings();

    private CatalogCheck(Dialect dialect, Connection connection, Catalog catalog) {
        this.dialect = dialect;
        this.catalog = catalog;
        this.actual = new Binder(catalog, JdbcMetadata.definitions(dialect, connection));
        this.evolution = LoadContext.evolution(dialect, actual);
        this.binder = evolution.binder();
        this.rows = new StoredRows(dialect, connection);
    }

    /** The connection must be in auto-commit, as a query that fails is a finding and stops nothing. */
    public static Findings run(Dialect dialect, Connection connection, Catalog catalog) {
        CatalogCheck check = new CatalogCheck(dialect, connection, catalog);
        check.each(catalog.connections(), unused -> {});
        check.each(catalog.objects(), check::evolve);
        check.each(catalog.objects(), check::object);
        check.each(catalog.entities(), check::entity);
        check.each(
                catalog.views(),
                view -> check.findings.passes(
                        ERROR, view.place()::refuse, () -> check.plan(Invocation.of(view, dialect.lexicon()))));
        check.findings.passes(
                WARNING, DlproxyException::ofCatalog, () -> check.exports(Export.existing(dialect, connection)));
        return check.findings;
    }

    private void exports(Map<String, String> existing) throws SQLException {
        existing.values().removeIf(String::isEmpty);
        if (existing.isEmpty()) {
            return;
        }
        Exporter exporter = new Exporter(dialect, actual);
        for (String name : catalog.objects().names()) {
            exporter.addObject(name);
        }
        for (String name : catalog.entities().names()) {
            exporter.addEntity(name);
        }
        for (Export export : exporter.exports()) {
            if (export.state(existing) == Export.State.STALE) {
                findings.add(
                        WARNING,
                        DlproxyException.ofCatalog(
                                "the export dlproxy." + export.name() + " is stale. Run export --apply."));
            }
            existing.remove(export.name());
        }
        existing.keySet()
                .forEach(name -> findings.add(
                        WARNING,
                        DlproxyException.ofCatalog("the export dlproxy." + name
                                + " is stale, and this catalog no longer gives it. Drop it.")));
    }

    private <T> void each(Section<T> section, Consumer<T> check) {
        section.names()
                .forEach(name ->
                        findings.passes(ERROR, DlproxyException::ofCatalog, () -> check.accept(section.get(name))));
    }

    /** The rest is checked against the tables as the next load will leave them. */
    private void evolve(DataObject object) {
        if (object.conventions().evolve()) {
            List<String> before = evolution.notes();
            findings.passes(ERROR, object::refuse, () -> evolution.add(object));
            for (String note : evolution.notes()) {
                if (!before.contains(note)) {
                    evolving.add(object.name());
                    findings.add(WARNING, object.refuse("its next load will have " + note + "."));
                }
            }
        }
    }

    private void object(DataObject object) {
        boolean loads = findings.passes(ERROR, object::refuse, () -> planLoads(object));
        boolean readable = object.psa() != null && findings.passes(ERROR, object::refuse, () -> binder.psa(object));
        for (AvailablePattern available : AvailablePattern.of(object)) {
            findings.passes(ERROR, object::refuse, () -> plan(available.pattern(), object));
        }
        if (!readable || evolving.contains(object.name())) {
            return;
        }
        findings.passes(WARNING, object::refuse, () -> {
            Psa psa = binder.psa(object);
            index(psa.table(), psa.key(), psa.order(), object::refuse);
            rows.readIndicators(object, psa.table(), psa.indicator());
            if (loads && Procedure.routineFor(object).contains(Procedure.LOAD)) {
                loadedRows(psa);
            }
        });
    }

    private void planLoads(DataObject object) throws SQLException {
        if (object.source() instanceof Source.Remote remote) {
            catalog.connections().get(remote.connection());
        } else if (object.source() instanceof Source.Local) {
            binder.source(object);
        }
        if (!object.warehouse().isEmpty()) {
            binder.warehouse(object);
        }
        if (object.psa() == null
                && (object.changes() != null
                        || object.landing() != null
                        || !object.references().isEmpty())) {
            binder.psa(object); // refuses, with the line to add
        }
        for (Procedure procedure : Procedure.routineFor(object)) {
            plan(procedure, object.name());
        }
    }

    private void entity(Entity entity) {
        findings.passes(ERROR, entity::refuse, () -> {
            Table table = binder.table(entity::refuse, entity.table(), "table");
            table.column(entity.id(), "id", entity::refuse);
            for (Entity.Reference reference : entity.references()) {
                table.column(reference.column(), "references", entity::refuse);
                binder.target(reference);
            }
            index(
                    table,
                    entity.key().stream()
                            .map(name -> table.column(name, "key", entity::refuse))
                            .toList(),
                    List.of(),
                    entity::refuse);
            for (Procedure procedure : Procedure.applyingTo(entity)) {
                plan(procedure, entity.name());
            }
        });
    }

    private void plan(Pattern pattern, DataObject object) throws SQLException {
        List<Argument> required = pattern.signature().parameters().stream()
                .filter(Parameter::required)
                .<Argument>map(parameter -> new Argument.Variable(parameter.name()))
                .toList();
        plan(new Invocation(pattern, object.name(), required));
    }

    private void plan(Invocation call) throws SQLException {
        QueryPlan.of(dialect, binder, call);
    }

    private void plan(Procedure procedure, String name) throws SQLException {
        new Call(procedure, new Argument.Literal(name), List.of(), Map.of()).plan(dialect, binder, Map.of());
    }

    private void index(Table table, List<Column> key, List<Column> order, Function<String, DlproxyException> place) {
        if (dialect.latestRowStrategy(true) == Dialect.LatestRowStrategy.SEEK && !table.canSeek(key)) {
            Syntax syntax = dialect.syntax();
            String name = "ix_" + table.name().name() + "_key";
            findings.add(
                    WARNING,
                    place.apply("no index finds a key's rows in " + table.name() + ". Run: CREATE INDEX "
                            + syntax.quote(syntax.fits(name) ? name : "ix_" + Integer.toHexString(name.hashCode()))
                            + " ON " + table.name().format(syntax::quote)
                            + Stream.concat(key.stream(), order.stream())
                                    .map(column -> syntax.quote(column.name()))
                                    .collect(joining(", ", " (", ");"))));
        }
    }

    /** What the stored rows would make a load refuse, or write otherwise than the loader before it. */
    private void loadedRows(Psa psa) throws SQLException {
        DataObject object = psa.object();
        if (object.landing() != null) {
            Landing landing = binder.landing(object);
            rows.readIndicators(
                    object, landing.table(), requireNonNull(landing.columns().get(psa.indicator())));
        }
        if (object.source() == null && object.changes() == null) {
            return; // landing rows bring their own timestamps and checksums
        }
        if (object.landing() != null && CrossDatabaseLanding.isApart(dialect, binder.landing(object))) {
            findings.add(WARNING, CrossDatabaseLanding.refusal(binder.landing(object)));
        }
        if (rows.isAhead(psa, object.conventions().clock())) {
            findings.add(
                    WARNING,
                    object.refuse(
                            psa.table().name()
                                    + " has rows ahead of the database's clock, which a load refuses. If they are in local time, set `clock: local`."));
        }
        Extract extract = object.changes() == null
                ? binder.extract(object)
                : binder.feed(object).rows();
        Recipe recipe = object.conventions().checksumRecipe();
        if (extract.checksum() == null && recipe instanceof Recipe.Named) {
            Evidence.Fit fit = recipe == Recipe.Named.VDW
                    ? rows.checksums(extract)
                    : rows.ownChecksums(extract, binder.definitions());
            if (fit.matching() < fit.sampled()) {
                findings.add(
                        WARNING,
                        object.refuse((fit.sampled() - fit.matching()) + " of " + fit.sampled()
                                + " sampled checksums in " + psa.table().name()
                                + (recipe == Recipe.Named.UNSTATED
                                        ? " are not those of the recipe exact, which a load refuses."
                                        : " are not those of the stated recipe.")
                                + " State the recipe that made them in `checksumRecipe:`."));
            }
        }
    }
}
