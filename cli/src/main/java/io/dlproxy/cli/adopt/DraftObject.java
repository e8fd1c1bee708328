package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.Conventions.Indicators;
import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.Place;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object as far as it is known, with notes on what is not. */
final class DraftObject {
    private static final Place PLACE = new Place("the new catalog", 0);

    final String name;
    final TableName psa;
    final List<String> key = new ArrayList<>();
    final Map<String, String> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Map<String, String> constants = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    final Set<String> ignore = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    final Map<Role, String> technical = new EnumMap<>(Role.class);
    final List<Link> references = new ArrayList<>();
    final Set<String> notes = new LinkedHashSet<>();

    @Nullable
    TableName source;

    @Nullable
    String where;

    @Nullable
    TableName landing;

    Indicators indicators = Conventions.DEFAULT.indicators();
    Recipe.Named recipe = Recipe.Named.UNSTATED;
    Clock clock = Clock.UTC;

    record Link(String name, DraftObject target, List<String> columns) {}

    DraftObject(String name, TableName psa) {
        this.name = name;
        this.psa = psa;
    }

    List<TableName> tables() {
        return Stream.of(source, landing, psa).filter(Objects::nonNull).toList();
    }

    boolean isTechnical(String column) {
        return Names.contains(technical.values(), column);
    }

    /** The PSA's name for a column of one of the object's tables. */
    String stored(TableName table, String column) {
        return table.equals(psa)
                ? column
                : columns.entrySet().stream()
                        .filter(rename -> rename.getValue().equalsIgnoreCase(column))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElse(column);
    }

    /** Fills the record source with the system in the PSA's name, as CRM in PSA_CRM_CUSTOMER, or else with the stem. */
    void guessRecordSource(String column) {
        String stem = Layer.of(psa).stem();
        String table = source == null ? "" : "_" + Layer.of(source).stem();
        int system = stem.length() - table.length();
        constants.put(
                column,
                system > 0 && stem.regionMatches(true, system, table, 0, table.length())
                        ? stem.substring(0, system)
                        : stem);
        notes.add(guessed(column));
    }

    /** Leaves out the tables from which a load would take other rows than it should. */
    void withholdInput(String reason, boolean landingIsRight) {
        source = null;
        landing = landingIsRight ? landing : null;
        notes.add(reason + ". To load this object, name a view that does so in `source:`.");
    }

    /** A load would overwrite a source's column that is named as a technical one. */
    void ignoreIfTechnical(String sourceColumn) {
        if (isTechnical(sourceColumn) && !Names.contains(columns.values(), sourceColumn) && ignore.add(sourceColumn)) {
            notes.add("The source's own " + sourceColumn
                    + " is ignored: loads fill the PSA's. To keep it, give it another name under `columns:`.");
        }
    }

    /** Takes back the guess for a column whose value has turned up. */
    void forgetGuess(String column) {
        constants.remove(column);
        notes.removeIf(guessed(column)::equalsIgnoreCase);
    }

    private static String guessed(String column) {
        return "The text for " + column + " is taken from the PSA's name.";
    }

    /** A failure's message, without the place in a file that does not exist yet. */
    static String reason(Exception failure) {
        String message = failure instanceof SQLException error
                ? ErrorTranslator.messageOf(error)
                : String.valueOf(failure.getMessage());
        return message.replace(PLACE + ": ", "").replace(DlproxyException.PREFIX, "");
    }

    DataObject declared() {
        return declared(recipe);
    }

    DataObject declared(Recipe checksumRecipe) {
        Map<Role, String> names = new EnumMap<>(Conventions.DEFAULT.columns());
        names.putAll(technical);
        return new DataObject(
                name,
                PLACE,
                new Conventions(names, indicators, checksumRecipe, clock, false),
                key,
                source == null ? null : new Source.Local(source, where),
                null,
                landing,
                psa,
                null,
                references.stream()
                        .map(link -> new DataObject.Reference(link.name, PLACE, link.target.name, link.columns, null))
                        .toList(),
                List.of(),
                List.copyOf(ignore),
                List.of(),
                columns,
                constants,
                DataObject.Compare.VALUES,
                DataObject.DEFAULT_MAX_DELETE_SHARE);
    }
}
