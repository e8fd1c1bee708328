package io.dlproxy.catalog.bound;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table that delivers rows to a PSA, with its columns matched to the PSA's.
 *
 * @param pairs one for each business column that the table delivers, or once did, in the PSA's order
 * @param checksum the checksum that the table brings, if the object compares by it
 */
public record Extract(
        Psa psa, Table table, List<Pair> pairs, @Nullable Pair checksum) {
    /** A column of the source and the PSA's column that stores it. */
    public record Pair(Column source, Column stored, Use use) {
        /** What of a source's value counts. */
        public enum Use {
            /** All of it, as it is stored. */
            STORED,
            /** All of it is stored, but a difference is no change. */
            UNTRACKED,
            /** The source no longer has the column, so it is NULL, and a difference is no change. */
            DROPPED,
            /** Only which key it means, so that the text 007 finds the number 7. */
            MATCHED,
            /** Only its place in time, and not its offset. */
            INSTANT;

            public boolean isCompared() {
                return this != UNTRACKED && this != DROPPED;
            }
        }

        public Pair(Column source, Column stored) {
            this(source, stored, Use.STORED);
        }

        public static Pair matched(Column source, Column stored) {
            return new Pair(source, stored, Use.MATCHED);
        }

        /** Its source column is in no table, and cannot be read. */
        static Pair dropped(Column stored) {
            return new Pair(
                    new Column(stored.name(), stored.type(), true, Column.Filling.COMPUTED), stored, Use.DROPPED);
        }
    }

    /** Binds {@code table}, whose {@code control} columns describe a row and need no place in the PSA. */
    static Extract bind(Psa psa, Table table, List<Column> control) {
        return bind(psa, table, control, psa.object().columns());
    }

    static Extract bind(Psa psa, Table table, List<Column> control, Map<String, String> renames) {
        DataObject object = psa.object();
        object.columns()
                .keySet()
                .forEach(name -> psa.table()
                        .column(
                                name,
                                "columns",
                                problem -> object.refuse(problem + " If it is new, run `dlproxy ddl --apply`.")));
        object.constants().keySet().forEach(name -> checkConstant(psa, table, control, name));
        object.untracked().forEach(name -> checkUntracked(psa, name));
        List<Pair> pairs = new ArrayList<>();
        for (Column stored : psa.business()) {
            String renamed = renames.get(stored.name());
            Pair.Use use = Names.contains(object.untracked(), stored.name()) ? Pair.Use.UNTRACKED : Pair.Use.STORED;
            if (renamed != null) {
                pairs.add(new Pair(table.column(renamed, "columns", object::refuse), stored, use));
            } else if (psa.key().contains(stored) || isDelivered(object, stored)) {
                pairs.add(table.column(stored.name())
                        .map(column -> new Pair(column, stored, use))
                        .orElseGet(() -> dropped(psa, table, stored)));
            }
        }
        Set<Column> placed = new HashSet<>(control);
        pairs.forEach(pair -> placed.add(pair.source));
        Pair checksum = checksum(psa, table, renames);
        if (checksum != null) {
            placed.add(checksum.source);
        }
        table.columns().stream()
                .filter(column -> !placed.contains(column)
                        && psa.table().column(column.name()).isPresent())
                .forEach(column -> refuseTechnicalName(object, table, column));
        List<String> homeless = table.columns().stream()
                .filter(column -> !placed.contains(column) && needsPlace(psa, column.name()))
                .map(Column::name)
                .toList();
        Extract extract = new Extract(psa, table, List.copyOf(pairs), checksum);
        if (!homeless.isEmpty()) {
            throw unplaced(psa, table, homeless, extract.dropped());
        }
        return extract;
    }

    /** The refusal of columns that the PSA lacks. If others were dropped, they may be the same under new names. */
    public static DlproxyException unplaced(Psa psa, Table table, List<String> added, List<Column> dropped) {
        String lacks = table.name() + " has columns that " + psa.table().name() + " lacks: " + String.join(", ", added);
        if (dropped.isEmpty()) {
            return psa.object()
                    .refuse(
                            lacks
                                    + ". Add them with `dlproxy ddl --apply`, map them under `columns:`, or list them under `ignore:`.");
        }
        String gone = dropped.stream().map(Column::name).collect(joining(", "));
        return psa.object()
                .refuse(lacks + ", and it no longer has " + gone
                        + ". If a column was renamed, keep its history with `columns: {"
                        + dropped.get(0).name() + ": " + added.get(0)
                        + "}`. If these are separate changes, add `ignore: [" + gone
                        + "]` and run `dlproxy ddl --apply`.");
    }

    /** A load fills the technical columns itself, and would overwrite a delivered value of that name. */
    public static void refuseTechnicalName(DataObject object, Table table, Column delivered) {
        String name = delivered.name();
        if (Psa.technical(object, table).containsValue(delivered) && !Names.contains(object.ignore(), name)) {
            throw object.refuse(table.name() + " has a column " + name
                    + " of its own, whose values a load would overwrite. Store it under another name, with `columns: {src_"
                    + name + ": " + name + "}`, or list it under `ignore:`.");
        }
    }

    private static void checkConstant(Psa psa, Table table, List<Column> control, String name) {
        DataObject object = psa.object();
        boolean reserved = psa.table()
                .column(name)
                .filter(stored -> psa.key().contains(stored) || !psa.business().contains(stored))
                .isPresent();
        if (reserved || object.columns().containsKey(name)) {
            throw object.refuse(
                    name
                            + " is a key, technical or renamed column, which no constant can fill. Remove it from `constants:`.");
        }
        boolean delivered =
                table.column(name).filter(column -> !control.contains(column)).isPresent();
        if (delivered && !Names.contains(object.ignore(), name)) {
            throw object.refuse(table.name() + " delivers " + name
                    + " itself. Remove it from `constants:`, or list it under `ignore:` too.");
        }
    }

    private static void checkUntracked(Psa psa, String name) {
        DataObject object = psa.object();
        Column stored = psa.table()
                .column(
                        name,
                        "untracked",
                        problem -> object.refuse(problem + " If it is new, run `dlproxy ddl --apply`."));
        if (psa.key().contains(stored) || !psa.business().contains(stored)) {
            throw object.refuse(name + " is a key or technical column. Remove it from `untracked:`.");
        }
        if (object.compare() == DataObject.Compare.CHECKSUM) {
            throw object.refuse(
                    "the source's checksum alone decides what changed. Remove `untracked:` or `compare: checksum`.");
        }
    }

    /** Whether the source is to deliver a business column. */
    public static boolean isDelivered(DataObject object, Column stored) {
        return stored.takesValue()
                && !Names.contains(object.ignore(), stored.name())
                && !object.constants().containsKey(stored.name());
    }

    private static boolean needsPlace(Psa psa, String name) {
        boolean changeDataCapture = name.startsWith("__$");
        boolean filledOtherwise = psa.table()
                .column(name)
                .filter(stored -> !psa.business().contains(stored) || stored.filling() == Column.Filling.COMPUTED)
                .isPresent();
        return !changeDataCapture
                && !filledOtherwise
                && !Names.contains(psa.object().ignore(), name);
    }

    private static Pair dropped(Psa psa, Table table, Column stored) {
        requireDroppable(psa, table, stored);
        return Pair.dropped(stored);
    }

    /** Refuses a table without a column that identifies or dates the PSA's rows. */
    public static void requireDroppable(Psa psa, Table table, Column stored) {
        boolean dates = psa.timeline().equals(stored);
        if (dates || psa.key().contains(stored) || psa.table().primaryKey().contains(stored)) {
            throw psa.object()
                    .refuse(
                            psa.table().name() + " has the column " + stored.name() + ", which " + table.name()
                                    + " lacks. If it was renamed, map it under `columns:`. "
                                    + (dates
                                            ? "Or else name another `timeline:`."
                                            : "If the key has changed, name a new table in `psa:`, as this history is kept by the old key."));
        }
    }

    private static @Nullable Pair checksum(Psa psa, Table table, Map<String, String> renames) {
        DataObject object = psa.object();
        if (object.compare() == DataObject.Compare.VALUES) {
            return null;
        }
        String name = object.conventions().column(Role.CHECKSUM);
        return new Pair(
                table.column(renames.getOrDefault(name, name), Role.CHECKSUM.key(), object::refuse),
                psa.table().column(name, Role.CHECKSUM.key(), object::refuse));
    }

    /** The key's pairs, in the key's order. */
    public List<Pair> key() {
        return psa.key().stream()
                .flatMap(column -> pairs.stream().filter(pair -> pair.stored.equals(column)))
                .toList();
    }

    /** The pairs in which a difference is a change. */
    public List<Pair> compared() {
        return checksum == null
                ? pairs.stream().filter(pair -> pair.use.isCompared()).toList()
                : List.of(checksum);
    }

    /** The PSA's columns that the table no longer has. */
    public List<Column> dropped() {
        return pairs.stream()
                .filter(pair -> pair.use == Pair.Use.DROPPED)
                .map(Pair::stored)
                .toList();
    }
}
