package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.value.Value;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How far each of a feed's keys has come: the place of its last row, even if that changed nothing. A mark holds no values but
 * the key. It names its anchor, the stored row that its own row was or repeated, and is void once the PSA has lost that row.
 *
 * @param current gives a fresh reading of the marks, one for a key at most
 */
public record Marks(Feed feed, Layout layout, Supplier<TableScan> current) {

    /**
     * A mark's columns.
     *
     * @param moment its row's timestamp, if the feed has one
     * @param state that row's {@link Indicator#LIVE} or {@link Indicator#DELETED}
     * @param anchor the anchor's value for the column that leads the PSA's order; NULL for the delete of an unknown key
     */
    public record Layout(List<Column> key, List<Column> moment, List<Column> sequence, Column state, Column anchor) {
        public static Layout of(Feed feed) {
            Psa psa = feed.rows().psa();
            ColumnType leading = psa.order().get(0).type();
            return new Layout(
                    psa.key().stream()
                            .map(part -> column(part.name(), part.type()))
                            .toList(),
                    feed.moment().stream()
                            .map(pair -> column("dlproxy_moment", leading))
                            .toList(),
                    feed.sequence().stream()
                            .distinct()
                            .map(part -> column(sequenceName(part), part.type()))
                            .toList(),
                    column("dlproxy_deleted", ColumnType.INT),
                    column(feed.timestamp() == null ? "dlproxy_anchor_inscribed" : "dlproxy_anchor", leading));
        }

        /** Another column, or another kind of value, starts from NULL, which outranks no row. */
        private static String sequenceName(Column part) {
            return "dlproxy_sequence_%08x"
                    .formatted((Names.fold(part.name()) + " " + part.type().kind()).hashCode());
        }

        private static Column column(String name, ColumnType type) {
            return new Column(name, type, true, Column.Filling.INSERTED);
        }

        /** All but the key. */
        public List<Column> place() {
            return Rel.concat(moment, sequence, List.of(state, anchor));
        }

        public List<Column> columns() {
            return Rel.concat(key, place());
        }
    }

    /**
     * What the rows of a feed and its marks carry beyond their values.
     *
     * @param last 1 in each key's last row
     * @param checksum present if a recalled row cannot compute its own
     */
    public record Progress(
            Field last, List<Field> sequence, @Nullable StoredChecksum checksum) {
        /** The anchor's checksum, where {@code applies} is 1. */
        record StoredChecksum(Field applies, Field value) {}

        List<Field> carried() {
            return Rel.concat(
                    List.of(last), sequence, checksum == null ? List.of() : List.of(checksum.applies, checksum.value));
        }

        /** What a new mark is made from: whether the row is its key's last, its sequence, and its state. */
        List<Field> fields(Field state) {
            return Field.copies(Rel.concat(List.of(last), sequence, List.of(state)));
        }

        /** A checksum that is yet to be projected, with the stored one in its place for a recalled row. */
        Value orStored(Value computed) {
            StoredChecksum stored = checksum;
            return stored == null
                    ? computed
                    : new Value(
                            computed.field().map(own -> when(eq(stored.applies, number(1)), stored.value, own)),
                            computed.conversion());
        }
    }

    /** The marks that the next load would use, if a query may read them. */
    public static Optional<Marks> forQuery(PlanBuilder planner, Binder binder, Feed feed) throws SQLException {
        Psa psa = feed.rows().psa();
        Layout layout = Layout.of(feed);
        String name =
                JournalTable.name(JournalTable.FEED_PREFIX, psa, feed.declared().table());
        return JournalTable.readable(planner.dialect, binder, psa, name, layout.columns())
                .map(table ->
                        new Marks(feed, layout, () -> JournalTable.current(planner.algebra.read(table, "journal"))))
                .map(marks -> marks.unlessEmptied(planner));
    }

    private Marks unlessEmptied(PlanBuilder planner) {
        return new Marks(feed, layout, () -> {
            TableScan mark = current.get();
            return new TableScan(mark.rel().whereNotExists(wasEmptied(planner)), mark.fields());
        });
    }

    /** Has a row if the PSA has started afresh, which a mark without an anchor cannot tell by itself. */
    public Rel wasEmptied(PlanBuilder planner) {
        TableScan mark = current.get();
        return mark.rel()
                .where(isNotNull(mark.get(layout.anchor())))
                .first(List.of())
                .as("anchored")
                .whereNotExists(planner.read(feed.rows().psa()).rel());
    }

    /** Fields in the PSA's types, converted so that they compare with these values. */
    static List<Expr> stored(List<Value> values, List<Field> fields) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i).conversion().ofStored(fields.get(i)))
                .toList();
    }
}
