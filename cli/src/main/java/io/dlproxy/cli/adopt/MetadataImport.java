package io.dlproxy.cli.adopt;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.Place;
import io.dlproxy.catalog.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drafts a catalog from Data Solution Automation metadata, of version 1 or 2. */
public final class MetadataImport {
    private final Draft draft = new Draft();
    private final List<ObjectMapping> mappings = new ArrayList<>();
    private final Map<DraftObject, List<ObjectMapping>> chains = new LinkedHashMap<>();

    private final Set<JsonElement> seen = new HashSet<>();

    private MetadataImport() {}

    /** Reads a file, or all JSON files below a folder. */
    public static Draft of(Path from) throws IOException {
        Place place = new Place(from.toString(), 0);
        if (!Files.exists(from)) {
            throw place.refuse("there is no such file or folder. Correct --from.");
        }
        MetadataImport metadata = new MetadataImport();
        try (Stream<Path> files = Files.walk(from, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(file -> Files.isRegularFile(file)
                            && (file.equals(from) || Names.fold(file.toString()).endsWith(".json")))
                    .sorted()
                    .toList()) {
                metadata.read(Json.read(file));
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        metadata.draft();
        if (metadata.draft.size() == 0) {
            throw place.refuse(
                    "no enabled mapping here leads to a PSA. Name the folder with the staging and PSA mappings in --from.");
        }
        return metadata.draft;
    }

    private void read(Json root) {
        List<Json> found =
                root.value().isJsonObject() ? root.get("dataObjectMappings").items() : List.of();
        if (found.isEmpty()) {
            draft.notes.add(root.file().getFileName() + " is left out: it has no dataObjectMappings.");
        }
        for (Json mapping : found) {
            if (seen.add(mapping.value())) { // a copy of a file adds nothing

                mappings.add(new ObjectMapping(root, mapping));
            }
        }
    }

    private void draft() {
        List<ObjectMapping> intoPsa = mappings.stream()
                .filter(mapping -> mapping.layer() == Layer.PSA)
                .toList();
        intoPsa.stream()
                .filter(ObjectMapping::isEnabled)
                .collect(Collectors.groupingBy(
                        mapping ->
                                Names.fold(ObjectMapping.table(mapping.target()).toString()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .forEach(this::add);
        for (ObjectMapping mapping : mappings) {
            if (chains.values().stream().anyMatch(chain -> chain.contains(mapping))
                    || (mapping.isEnabled() && intoPsa.contains(mapping))) {
                continue;
            }
            Optional<Json> related = mapping.relatedPsa().filter(psa -> isOnlyWayInto(psa, mapping));
            if (mapping.isEnabled() && mapping.layer() == Layer.LANDING && related.isPresent()) {
                DraftObject object = start(related.get(), mapping);
                object.notes.add("No mapping leads into this PSA. It is named as related to "
                        + mapping.target().name() + ".");
                object.landing = ObjectMapping.table(mapping.target());
                finish(object, List.of(mapping));
            } else {
                draft.notes.add(mapping + " is left out: "
                        + (mapping.isEnabled() ? "it is not the one way from a source to a PSA." : "it is disabled."));
            }
        }
        chains.forEach((object, chain) -> chain.forEach(mapping -> new Relationships(draft, object).add(mapping)));
        draft.notes.add(
                "Metadata states neither indicators nor checksums. Those below are its templates' own, and dlproxy check tests them.");
    }

    /** Whether no other mapping leads into the PSA or into its landing table. */
    private boolean isOnlyWayInto(Json psa, ObjectMapping mapping) {
        return mappings.stream()
                .filter(other -> !other.equals(mapping))
                .flatMap(other -> Stream.concat(
                        Stream.of(other.target()),
                        other.layer() == Layer.LANDING ? other.relatedPsa().stream() : Stream.empty()))
                .noneMatch(table ->
                        Names.contains(List.of(psa.name(), mapping.target().name()), table.name()));
    }

    /** The enabled mappings into a table: those that agree on its place, or else those that agree on its name. */
    private List<ObjectMapping> into(TableName table) {
        List<ObjectMapping> named = mappings.stream()
                .filter(mapping ->
                        mapping.isEnabled() && mapping.target().name().equalsIgnoreCase(table.name()))
                .toList();
        for (ObjectMapping other : named) {
            if (other.isFirstGeneration() != named.get(0).isFirstGeneration()) {
                throw DlproxyException.ofCatalog(
                        table.name() + " is described in both version 1 and version 2 of the metadata: in "
                                + named.get(0).root().file() + " and "
                                + other.root().file() + ". Name the folder of one version in --from.");
            }
        }
        List<ObjectMapping> placed = named.stream()
                .filter(mapping ->
                        ObjectMapping.table(mapping.target()).toString().equalsIgnoreCase(table.toString()))
                .toList();
        return placed.isEmpty() ? named : placed;
    }

    private void add(List<ObjectMapping> intoPsa) {
        ObjectMapping last = intoPsa.get(0);
        DraftObject object = start(last.target(), last);
        if (into(object.psa).size() > 1) {
            object.notes.add(
                    "Several mappings fill this PSA, so it has no `source:`. To load it, unite their sources in a view.");
            return;
        }
        if (last.sources().size() != 1 || ObjectMapping.isQuery(last.sources().get(0))) {
            finish(object, List.of(last));
            return;
        }
        Json read = last.sources().get(0);
        List<ObjectMapping> intoLanding = into(ObjectMapping.table(read)).stream()
                .filter(mapping -> mapping.layer() == Layer.LANDING)
                .toList();
        if (intoLanding.size() == 1) {
            object.landing = ObjectMapping.table(intoLanding.get(0).target());
            finish(object, List.of(last, intoLanding.get(0)));
        } else if (!intoLanding.isEmpty() || ObjectMapping.layer(read) == Layer.LANDING) {
            object.landing = ObjectMapping.table(read);
            object.notes.add((intoLanding.isEmpty() ? "No enabled mapping fills" : "Several mappings fill")
                    + " the landing table, so loads start there.");
            describe(object, List.of(last));
        } else {
            finish(object, List.of(last));
        }
    }

    private DraftObject start(Json psa, ObjectMapping mapping) {
        DraftObject object = draft.add(ObjectMapping.table(psa));
        object.technical.putAll(mapping.technical());
        object.indicators = mapping.isFirstGeneration()
                ? Vocabulary.WORDS
                : Vocabulary.usualIndicators(requireNonNull(object.technical.get(Role.CHANGE_DATA_INDICATOR)));
        object.recipe = Recipe.Named.VDW;
        mapping.key().stream().filter(column -> !object.isTechnical(column)).forEach(object.key::add);
        if (object.key.isEmpty()) {
            object.notes.add("The metadata states no key, so the PSA's primary key counts.");
        }
        return object;
    }

    /** Takes the source from the last mapping of the chain, if that reads one table. */
    private void finish(DraftObject object, List<ObjectMapping> chain) {
        ObjectMapping first = chain.get(chain.size() - 1);
        if (first.sources().size() == 1
                && !ObjectMapping.isQuery(first.sources().get(0))) {
            object.source = ObjectMapping.table(first.sources().get(0));
            describe(object, chain);
        } else {
            object.notes.add(
                    first + " reads a query or several tables. To load from those, name a view of them in `source:`.");
            describe(object, chain.subList(0, chain.size() - 1));
        }
        chains.put(object, chain);
    }

    private void describe(DraftObject object, List<ObjectMapping> chain) {
        chains.put(object, chain);
        // Version 1 lists no columns, so its tables may have the record source or not.
        chain.stream()
                .flatMap(mapping -> mapping.convention("recordSourceAttribute").stream()
                        .filter(name -> {
                            List<String> columns = ObjectMapping.columns(mapping.target());
                            return columns.isEmpty() || Names.contains(columns, name);
                        }))
                .findFirst()
                .ifPresent(object::guessRecordSource);
        new MappedColumns(object).follow(chain);
        for (ObjectMapping mapping : chain) {
            if (mapping.filter().isEmpty()) {
                continue;
            }
            // Only the last mapping of the chain reads the source. Any other's filter is on the landing table.
            if (object.source != null
                    && mapping.equals(chain.get(chain.size() - 1))
                    && !mapping.filter().contains("{{")) {
                object.where = mapping.filter();
            } else {
                object.withholdInput(
                        mapping + " has the filter " + mapping.filter() + ", which loads do not apply",
                        mapping.layer() == Layer.LANDING);
            }
        }
    }
}
