package io.dlproxy.rewriter.pattern;

import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.bound.Tree;
import io.dlproxy.catalog.bound.WarehouseTable;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.value.Conversion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A virtual object's columns, which are known without planning it.
 *
 * @param key the object's key, among the columns
 * @param moment the column that tells a key's rows apart, if it can have several
 */
public record OutputSchema(
        List<Column> columns, List<Column> key, @Nullable Column moment) {
    /** The columns in which no two rows agree; none if one of them may be NULL. */
    public List<Column> primaryKey() {
        List<Column> all =
                Stream.concat(key.stream(), Stream.ofNullable(moment)).toList();
        return all.stream().anyMatch(Column::nullable) ? List.of() : all;
    }

    /** Collects the columns in their order. */
    static final class Builder {
        private final Dialect dialect;
        private final DataObject object;
        private final List<Column> columns = new ArrayList<>();
        private final List<Column> key = new ArrayList<>();
        private final Map<String, String> origins = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        private @Nullable Column moment;

        Builder(Dialect dialect, DataObject object) {
            this.dialect = dialect;
            this.object = object;
        }

        OutputSchema build() {
            return new OutputSchema(List.copyOf(columns), List.copyOf(key), moment);
        }

        /** Columns that hold the PSA's key. */
        Builder own(Psa psa, List<Column> stored) {
            stored.forEach(column -> add(column.name(), column.type(), column.nullable()));
            psa.key()
                    .forEach(part -> key.add(
                            Names.find(columns, Column::name, part.name()).orElseThrow()));
            return this;
        }

        /** A delta has no {@code timestamp}, and takes its deletes' values from the PSA. */
        Builder changes(Extract extract, @Nullable Column timestamp) {
            Psa psa = extract.psa();
            own(
                    psa,
                    extract.pairs().stream()
                            .map(pair -> column(
                                    pair.stored().name(),
                                    commonType(pair.source().type(), pair.stored()),
                                    (pair.source().nullable() && !psa.key().contains(pair.stored()))
                                            || (timestamp == null
                                                    && pair.stored().nullable())))
                            .toList());
            if (timestamp != null) {
                moment = add(
                        psa.order().get(0).name(),
                        commonType(timestamp.type(), psa.order().get(0)),
                        false);
            }
            add(psa.indicator().name(), psa.indicator().type(), false);
            Extract.Pair brought = extract.checksum();
            psa.column(Role.CHECKSUM)
                    .ifPresent(sum -> add(
                            sum.name(),
                            brought == null
                                    ? sum.type()
                                    : commonType(brought.source().type(), sum),
                            sum.nullable()
                                    || brought != null
                                    || object.conventions().checksumRecipe() instanceof Recipe.OwnSql));
            return this;
        }

        /** The two ends of a span. */
        Builder timeline() {
            moment = timeline(Role.TIMELINE_FROM);
            timeline(Role.TIMELINE_TO);
            return this;
        }

        private Column timeline(Role role) {
            return add(
                    column(
                            dialect.fold(object.conventions().column(role)),
                            dialect.scalars().types().widest(Kind.TIMESTAMP, 0),
                            false),
                    "the timeline",
                    "Give `" + role.key() + ":` another name.");
        }

        Builder referenced(Tree tree) {
            ReferencedColumns.of(dialect, tree, origins.keySet())
                    .forEach(named ->
                            columns.add(column(named.name(), named.column().type(), true)));
            return this;
        }

        Builder keys(WarehouseTable table) {
            table.key().forEach(part -> key.add(add(table.keyName(key.size(), dialect::fold), part.type(), false)));
            return this;
        }

        private ColumnType commonType(ColumnType source, Column stored) {
            return source.declaration().equals(stored.type().declaration())
                    ? stored.type()
                    : new Conversion(dialect.scalars(), column(stored.name(), source, true), stored).commonType();
        }

        private Column add(String name, ColumnType type, boolean nullable) {
            origins.put(name, "its own column " + name);
            columns.add(column(name, type, nullable));
            return columns.get(columns.size() - 1);
        }

        /** Adds a column that we name, which may clash with no other. */
        private Column add(Column column, String origin, String mend) {
            String other = origins.putIfAbsent(column.name(), origin);
            if (other != null) {
                throw object.refuse(
                        "two columns would be named " + column.name() + ": " + other + " and " + origin + ". " + mend);
            }
            if (!dialect.syntax().fits(column.name())) {
                throw object.refuse(
                        "the name " + column.name() + ", for " + origin + ", is too long for this database. " + mend);
            }
            columns.add(column);
            return column;
        }

        private static Column column(String name, ColumnType type, boolean nullable) {
            return new Column(name, type, nullable, Column.Filling.COMPUTED);
        }
    }
}
