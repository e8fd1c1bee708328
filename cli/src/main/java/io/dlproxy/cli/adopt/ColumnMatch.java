package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives an object its source and landing table, and states how their columns differ from the PSA's. */
record ColumnMatch(DraftObject object, Table psa) {
    void match(@Nullable Table source, @Nullable Table landing) {
        if (source == null) {
            object.notes.add("No source was found. To load from one, add `source:` or `changes:`.");
        } else if (Names.contains(
                Survey.names(psa.primaryKey()), object.technical.getOrDefault(Role.SOURCE_TIMESTAMP, ""))) {
            object.notes.add("The PSA is keyed by its source timestamp, so " + source.name()
                    + " may be a change feed. Add it as `changes:` or `source:`.");
        } else {
            object.source = source.name();
            deliver(source);
            source.columns().stream()
                    .map(Column::name)
                    .filter(name -> psa.column(name).isPresent())
                    .forEach(object::ignoreIfTechnical);
            if (object.key.isEmpty()) {
                source.primaryKey().forEach(column -> object.key.add(object.stored(source.name(), column.name())));
            }
        }
        if (landing != null) {
            land(landing);
        }
        if (object.key.isEmpty()) {
            object.notes.add("No index tells the business key. Add `key:`.");
        }
    }

    private List<Column> business() {
        return psa.columns().stream()
                .filter(column -> !object.isTechnical(column.name()))
                .toList();
    }

    private void deliver(Table table) {
        for (Column stored : business()) {
            Optional<Column> own = Vocabulary.spelled(table, stored.name());
            if (own.isPresent() && !own.get().name().equalsIgnoreCase(stored.name())) {
                object.columns.put(stored.name(), own.get().name());
            } else if (own.isEmpty() && stored.takesValue() && !isRecordSource(psa, stored)) {
                ignore(stored, psa, table);
            }
        }
        ignoreHomeless(table);
    }

    private void land(Table landing) {
        List<String> lacking = business().stream()
                .filter(column -> column.takesValue() && !isRecordSource(psa, column))
                .map(Column::name)
                .filter(name -> object.source != null && !object.ignore.contains(name))
                .filter(name -> landing.column(name)
                        .or(() -> landing.column(object.columns.getOrDefault(name, name)))
                        .isEmpty())
                .toList();
        if (!lacking.isEmpty()) {
            object.notes.add(landing.name() + " is left out as the landing table: it lacks " + lacking + ".");
        } else if (!Vocabulary.technical(landing).entrySet().stream()
                .allMatch(own ->
                        own.getValue().equalsIgnoreCase(object.technical.getOrDefault(own.getKey(), own.getValue())))) {
            object.notes.add(landing.name()
                    + " is left out as the landing table: it names its technical columns otherwise than the PSA.");
        } else {
            object.landing = landing.name();
            Vocabulary.technical(landing).forEach((role, name) -> {
                if (psa.column(name).isEmpty()) {
                    object.technical.putIfAbsent(role, name);
                }
            });
            if (object.source == null) {
                deliver(landing);
            } else {
                ignoreHomeless(landing);
            }
        }
    }

    private void ignoreHomeless(Table table) {
        boolean landed = table.name().equals(object.landing);
        table.columns().stream()
                .filter(column ->
                        psa.column(object.stored(table.name(), column.name())).isEmpty())
                .filter(column -> !(landed && (object.isTechnical(column.name()) || isRecordSource(table, column))))
                .forEach(column -> ignore(column, table, psa));
    }

    private void ignore(Column column, Table in, Table notIn) {
        if (object.ignore.add(column.name())) {
            object.notes.add(column.name() + " is ignored: it is in " + in.name() + ", but not in " + notIn.name()
                    + ". If it has another name there, map it under `columns:`.");
        }
    }

    private static boolean isRecordSource(Table table, Column column) {
        return Vocabulary.recordSource(table).equals(Optional.of(column));
    }
}
