package io.dlproxy.cli.adopt;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.ForeignKey;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drafts a catalog from the tables of a live database. */
public final class Survey {
    private final Definitions definitions;
    private final Evidence evidence;
    private final Draft draft = new Draft();
    private final Map<DraftObject, Table> psas = new LinkedHashMap<>();
    private final List<Table> landings = new ArrayList<>();
    private final List<Table> sources = new ArrayList<>();

    private Survey(Definitions definitions, Evidence evidence) {
        this.definitions = definitions;
        this.evidence = evidence;
    }

    /** Looks in the current database and in the {@code further} ones. */
    public static Draft of(Definitions definitions, Evidence evidence, List<String> further) throws SQLException {
        Survey survey = new Survey(definitions, evidence);
        survey.sort(definitions.tables(null));
        Set<String> seen = new HashSet<>(Set.of(Names.fold(definitions.currentDatabase())));
        for (String database : further) {
            if (seen.add(Names.fold(database))) {
                List<Definitions.Listed> tables = definitions.tables(database);
                if (tables.isEmpty()) {
                    throw DlproxyException.ofStatement("this connection sees no table in a database '" + database
                            + "'. Correct --database, or grant access to it.");
                }
                survey.sort(tables);
            }
        }
        return survey.draft();
    }

    /** Tells PSAs, landing tables and possible sources apart. */
    private void sort(List<Definitions.Listed> tables) throws SQLException {
        for (Definitions.Listed listed : tables) {
            TableName name = listed.name();
            if (name.isOurs()) {
                continue;
            }
            Table table = read(name);
            Map<Role, String> technical = Vocabulary.technical(table);
            Layer layer = Layer.of(name).layer();
            if (technical.isEmpty()) {
                sources.add(table);
            } else if (!listed.view()) { // such a view is an older loader's delta, and stores nothing
                boolean versioned = Names.contains(
                        names(table.primaryKey()), requireNonNull(technical.get(Role.INSCRIPTION_TIMESTAMP)));
                if (layer == Layer.PSA || (layer == Layer.UNKNOWN && versioned)) {
                    DraftObject object = draft.add(name);
                    object.technical.putAll(technical);
                    psas.put(object, table);
                } else {
                    landings.add(table);
                }
            }
        }
    }

    /** The table under the name that it was listed by; without columns if it cannot be read. */
    private Table read(TableName name) throws SQLException {
        try {
            return definitions
                    .table(name)
                    .map(table -> new Table(name, table.columns(), table.indexes()))
                    .orElse(new Table(name, List.of(), List.of()));
        } catch (SQLException e) {
            draft.notes.add(name + " could not be read: " + e.getMessage());
            return new Table(name, List.of(), List.of());
        }
    }

    private Draft draft() throws SQLException {
        if (psas.isEmpty()) {
            throw DlproxyException.ofStatement(
                    "found no PSA: a table with an inscription timestamp and a change indicator, named like PSA_… or keyed by"
                            + " that timestamp. Name the database that holds them in --database, or write the catalog yourself.");
        }
        Map<DraftObject, List<String>> business = new LinkedHashMap<>();
        psas.forEach((object, psa) -> {
            object.key.addAll(key(object, psa));
            business.put(
                    object,
                    names(psa.columns().stream()
                            .filter(column -> column.takesValue()
                                    && !object.isTechnical(column.name())
                                    && !Vocabulary.recordSource(psa).equals(Optional.of(column)))
                            .toList()));
        });
        Map<DraftObject, Table> landed = Pairing.pair(business, landings, Layer.LANDING);
        Map<DraftObject, Table> extracted = Pairing.pair(business, sources, Layer.SOURCE);
        psas.forEach((object, psa) -> new ColumnMatch(object, psa).match(extracted.get(object), landed.get(object)));
        noteUnpaired();
        Binder binder = new Binder(catalog(), definitions);
        new ConventionDetector(binder, evidence).observe(draft);
        for (DraftObject object : draft.objects) {
            link(object, binder);
        }
        return draft;
    }

    /** The business columns of a unique index that also tells versions apart. */
    private static List<String> key(DraftObject object, Table psa) {
        return psa.indexes().stream()
                .filter(index -> index.primary() || index.unique())
                .sorted(Comparator.comparing(index -> !index.primary()))
                .map(index -> names(index.columns()))
                .filter(columns -> columns.stream().anyMatch(object::isTechnical))
                .map(columns -> columns.stream()
                        .filter(column -> !object.isTechnical(column))
                        .toList())
                .filter(columns -> !columns.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private void noteUnpaired() {
        Set<TableName> used = draft.objects.stream()
                .flatMap(object -> object.tables().stream())
                .collect(Collectors.toSet());
        Stream.concat(
                        landings.stream(),
                        sources.stream().filter(table -> Layer.of(table.name()).layer() != Layer.UNKNOWN))
                .filter(table -> !used.contains(table.name()))
                .forEach(table -> draft.notes.add(table.name()
                        + (Layer.of(table.name()).layer() == Layer.PSA
                                ? " is named like a PSA, but has no inscription timestamp and indicator under a known name."
                                : " is paired with no PSA.")));
    }

    /** The draft as it is whenever an object is asked for. */
    private Catalog catalog() {
        Map<String, Supplier<DataObject>> objects = new HashMap<>();
        draft.objects.forEach(object -> objects.put(object.name, object::declared));
        return new Catalog(
                new Section<>("object", "", objects),
                new Section<>("entity", "", Map.of()),
                new Section<>("connection", "", Map.of()));
    }

    private void link(DraftObject object, Binder binder) throws SQLException {
        for (TableName name : object.tables()) {
            for (ForeignKey key : definitions.foreignKeys(binder.table(DlproxyException::ofCatalog, name, "psa"))) {
                TableName other = new TableName(
                        name.database(), key.target().schema(), key.target().name());
                Optional<DraftObject> target = draft.objects.stream()
                        .filter(candidate -> candidate.tables().contains(other))
                        .findFirst();
                if (target.isEmpty()) {
                    object.notes.add("No reference from " + key.columns().values() + " to " + other
                            + ": that table is paired with no PSA.");
                    continue;
                }
                Map<String, String> columns = new LinkedHashMap<>();
                key.columns()
                        .forEach((theirs, own) ->
                                columns.put(target.get().stored(other, theirs), object.stored(name, own)));
                new Links(draft).add(object, target.get(), columns, "", root -> joinProblem(binder, root));
            }
        }
    }

    private Optional<String> joinProblem(Binder binder, DraftObject root) throws SQLException {
        try {
            evidence.planJoin(binder, root.declared());
            return Optional.empty();
        } catch (DlproxyException refusal) {
            return Optional.of(DraftObject.reason(refusal));
        }
    }

    static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
