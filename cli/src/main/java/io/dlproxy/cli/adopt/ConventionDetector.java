package io.dlproxy.cli.adopt;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.Conventions.Indicators;
import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Learns from the stored rows how the loader before us wrote them. */
record ConventionDetector(Binder binder, Evidence evidence) {
    void observe(Draft draft) {
        for (DraftObject object : draft.objects) {
            try {
                indicators(object);
                recordSource(object);
                clock(draft, object);
                recipe(object);
            } catch (DlproxyException | SQLException e) {
                object.notes.add("Its rows could not be examined in full: " + DraftObject.reason(e));
            }
        }
    }

    private Table table(TableName name) throws SQLException {
        return binder.table(DlproxyException::ofCatalog, name, "psa");
    }

    /** The PSA, and the landing table if there is one. */
    private List<Table> staged(DraftObject object) throws SQLException {
        return object.landing == null ? List.of(table(object.psa)) : List.of(table(object.psa), table(object.landing));
    }

    private List<String> values(DraftObject object, String name) throws SQLException {
        Set<String> values = new LinkedHashSet<>();
        for (Table table : staged(object)) {
            Optional<Column> column = table.column(name);
            if (column.isPresent()) {
                evidence.values(table, column.get()).forEach(value -> values.add(value.stripTrailing()));
            }
        }
        return List.copyOf(values);
    }

    private void indicators(DraftObject object) throws SQLException {
        String name = requireNonNull(object.technical.get(Role.CHANGE_DATA_INDICATOR));
        Indicators usual = Vocabulary.usualIndicators(name);
        boolean fits = table(object.psa).column(name).orElseThrow().type().size()
                >= usual.delete().length();
        List<String> stored = values(object, name);
        object.indicators = Vocabulary.indicators(stored, fits ? usual : Conventions.DEFAULT.indicators());
        List<String> others = Vocabulary.outside(object.indicators, stored);
        if (stored.isEmpty()) {
            object.notes.add("No rows are stored yet, so the indicators are the usual ones for " + name + ".");
        } else if (!others.isEmpty()) {
            object.notes.add(name + " holds " + others + ", whose meaning is not evident. State it in `indicators:`.");
        }
    }

    private void recordSource(DraftObject object) throws SQLException {
        Optional<Column> column = staged(object).stream()
                .flatMap(table -> Vocabulary.recordSource(table).stream())
                .findFirst();
        if (column.isEmpty()
                || (object.source != null
                        && Vocabulary.spelled(table(object.source), column.get().name())
                                .isPresent())) {
            return;
        }
        String name = column.get().name();
        List<String> stored = values(object, name);
        if (stored.isEmpty()) {
            object.guessRecordSource(name);
        } else {
            object.constants.put(name, stored.get(0));
        }
        if (stored.size() > 1) {
            object.notes.add(name + " holds several values. Loads write the most frequent.");
        }
    }

    /** Only a PSA that was loaded in the last hours shows a local clock, so one that does speaks for all. */
    private void clock(Draft draft, DraftObject object) throws SQLException {
        Psa psa = binder.psa(object.declared());
        if (object.clock.equals(Clock.UTC) && evidence.isAhead(psa, Clock.UTC)) {
            if (evidence.isAhead(psa, Clock.LOCAL)) {
                object.notes.add(
                        "Its newest rows are ahead of the database's clock, in UTC and in local time. Loads refuse that. If they are in another zone's time, name their zone, as in `clock: Asia/Tokyo`.");
            } else {
                draft.objects.forEach(any -> any.clock = Clock.LOCAL);
                draft.notes.add("The clock is local, as the newest rows of " + object.psa + " are ahead of UTC.");
            }
        }
    }

    private void recipe(DraftObject object) throws SQLException {
        if (object.tables().size() == 1
                || binder.psa(object.declared()).column(Role.CHECKSUM).isEmpty()) {
            return;
        }
        Evidence.Fit exact = fit(object, Recipe.Named.EXACT);
        Evidence.Fit vdw = fit(object, Recipe.Named.VDW);
        int matching = Math.max(exact.matching(), vdw.matching());
        if (exact.sampled() == 0) {
            object.notes.add(
                    "No checksum is stored yet. If another loader will write them too, state its `checksumRecipe:`.");
        } else if (matching == 0) {
            object.notes.add(
                    "Neither exact nor vdw gives the stored checksums. Loads refuse this PSA until it has a `checksumRecipe:`.");
        } else {
            object.recipe = vdw.matching() > exact.matching() ? Recipe.Named.VDW : Recipe.Named.EXACT;
            if (matching < exact.sampled()) {
                object.notes.add(
                        "The recipe gives only " + matching + " of " + exact.sampled() + " sampled checksums.");
            }
        }
    }

    private Evidence.Fit fit(DraftObject object, Recipe.Named recipe) throws SQLException {
        DataObject trial = object.declared(recipe);
        return evidence.checksums(
                object.source != null
                        ? binder.extract(trial)
                        : binder.landing(trial).rows());
    }
}
