package io.dlproxy.rewriter.print;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One SELECT under construction. Its columns are keyed by position in the plan's node. */
final class Block {
    /** A column's expression, and the name that it has without an alias, if any. */
    record Item(Sql value, String name, @Nullable String ownName) {
        /** An empty name keeps the old one. */
        Item renamed(String other) {
            return other.isEmpty() ? this : new Item(value, other, ownName);
        }
    }

    SortedMap<Integer, Item> columns = new TreeMap<>();
    Sql from;
    final List<Sql> where = new ArrayList<>();
    List<Sql> groupBy = List.of();
    List<Sql> firstBy = List.of();
    List<Sql> distinctOn = List.of();
    /** The most rows that it gives. */
    @Nullable
    Sql limit;

    /** Whether it is one table as it stands, which can be joined without being wrapped. */
    boolean bare = true;

    /** Whether its columns are more than its tables' own, so that further clauses need a block around it. */
    boolean sealed;

    /** Whether its first table is a union. */
    boolean union;

    /** What to call it, should it become a derived table. */
    String alias = "step";

    Block(Sql from) {
        this.from = from;
    }

    Sql column(int position) {
        return requireNonNull(columns.get(position)).value();
    }

    boolean isOrderedOrLimited() {
        return limit != null || !firstBy.isEmpty();
    }

    /** The whole SELECT, with its columns under these names. */
    Sql select(Syntax syntax, List<String> names) {
        List<Sql> items = new ArrayList<>();
        for (Item item : columns.values()) {
            String name = names.get(items.size());
            items.add(name.equals(item.ownName) ? item.value : Sql.of(item.value, " AS ", syntax.quote(name)));
        }
        Sql oneLine = Sql.of(" ", Sql.joined(items, ", "));
        Sql list = oneLine.width() <= 100 ? oneLine : Sql.indented(Sql.LINE, Sql.joined(items, ",", Sql.LINE));

        return Sql.of(
                limit != null && syntax.hasTop() ? Sql.of("SELECT TOP (", limit, ")") : "SELECT",
                distinctOn.isEmpty() ? "" : Sql.of(" DISTINCT ON (", Sql.joined(distinctOn, ", "), ")"),
                items.isEmpty() ? " 1 AS one" : list,
                Sql.LINE,
                "FROM ",
                from,
                clause("WHERE ", where, ExprPrinter.fill(where, "AND")),
                clause("GROUP BY ", groupBy, Sql.joined(groupBy, ", ")),
                clause("ORDER BY ", firstBy, Sql.joined(firstBy, ", ")),
                limit != null && !syntax.hasTop() ? Sql.of(" LIMIT ", limit) : "");
    }

    private static Sql clause(String keyword, List<Sql> items, Sql text) {
        return items.isEmpty() ? Sql.of() : Sql.of(Sql.LINE, keyword, text);
    }
}
