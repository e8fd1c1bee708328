package io.dlproxy.bench;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Customers with their categories and those categories' groups. No two tables change at one moment, which the textbook
 * SQL would get wrong. Large results are summed up in the database, so that fetching them hides no difference.
 */
record JoinWorkloads(Sandbox sandbox, Customers data) {
    private String root() {
        return String.join(", ", sandbox.key) + ", name, city, credit, born, active, score, category_id";
    }

    /** The key of the customers, the categories or the groups. */
    private static String key(String table) {
        return table.equals("customer") ? "{key}" : "id";
    }

    void run(Race race) throws SQLException {
        create();
        String moment = "'2020-01-0" + Math.min(data.versions(), 3) + " 13:00:00'";
        String then = " WHERE timeline_from <= " + moment + " AND timeline_to > " + moment;
        String all = root() + ", category_name, category_group_id, group_name";
        String spans = all + ", timeline_from, timeline_to";
        String oneKey = "SELECT " + spans + " FROM %s x" + data.where(data.keys() / 2);
        String textbook = "(" + textbook() + ")";
        String asOf = "PSA_JOINED_AS_OF(keyed, " + moment + ")";
        race.run(
                "joined history",
                sum(race, spans, "PSA_JOINED(keyed)", ""),
                sum(race, spans, textbook, ""),
                intersected().stream().map(sql -> sum(race, spans, sql, "")).toList());
        race.run(
                "joined history, one key",
                race.query(oneKey.formatted("PSA_JOINED(keyed)")),
                race.query(oneKey.formatted(textbook)),
                List.of());
        race.run(
                "joined history, at a date",
                sum(race, spans, "PSA_JOINED(keyed)", then),
                sum(race, spans, textbook, then),
                List.of(sum(race, spans, intersected().get(0), then)));
        race.run(
                "joined state",
                sum(race, all, asOf, ""),
                sum(race, all, textbook, then),
                picked(moment, true).stream()
                        .map(sql -> sum(race, all, sql, ""))
                        .toList());
        race.run(
                "joined state, root columns only",
                sum(race, root(), asOf, ""),
                sum(race, root(), textbook, then),
                picked(moment, false).stream()
                        .map(sql -> sum(race, root(), sql, ""))
                        .toList());
    }

    /** Reads every column of every row. */
    private static Race.Contender sum(Race race, String columns, String table, String where) {
        return race.query(Stream.of(columns.split(", ", -1))
                .map(column -> (column.equals("active")
                                ? "COUNT(%s)"
                                : column.endsWith("_id") ? "SUM(CAST(%s AS bigint))" : "MAX(%s)")
                        .formatted(column))
                .collect(joining(", ", "SELECT COUNT(*), ", " FROM " + table + " x" + where)));
    }

    /** 1,000 categories of 20 versions in 50 groups of 3, fewer for few customers. Half of the versions precede the customers' first. */
    private void create() throws SQLException {
        String technical =
                ", inscription_timestamp timestamp NOT NULL, change_data_indicator char(1) NOT NULL, PRIMARY KEY (id, inscription_timestamp)";
        sandbox.create("psa_category", "id int NOT NULL, name varchar(40), group_id int" + technical);
        sandbox.create("psa_group", "id int NOT NULL, name varchar(40)" + technical);
        sandbox.run(
                "INSERT INTO b.psa_category SELECT k.n, CONCAT('Category ', k.n, ' no. ', v.n), k.n % 50, "
                        + sandbox.hour("v.n * 12 - 119") + ", 'C' FROM b.numbers k, b.numbers v WHERE k.n < "
                        + data.categories() + " AND v.n < 20",
                "INSERT INTO b.psa_group SELECT k.n, CONCAT('Group ', k.n, ' no. ', v.n), "
                        + sandbox.hour("v.n * 144 - 238")
                        + ", 'C' FROM b.numbers k, b.numbers v WHERE k.n < 50 AND v.n < 3");
        sandbox.settle("psa_category");
        sandbox.settle("psa_group");
    }

    private static String ranges(String table) {
        return "(SELECT t.*, inscription_timestamp AS starts, LEAD(inscription_timestamp, 1, CAST('9999-12-31' AS timestamp))"
                + " OVER (PARTITION BY " + key(table) + " ORDER BY inscription_timestamp) AS ends FROM b.psa_" + table
                + " t)";
    }

    private String columns() {
        return Sandbox.qualified("c", root())
                + ", k.name AS category_name, k.group_id AS category_group_id, g.name AS group_name";
    }

    /** One query from each table's point of view, their union, and the ranges from that. */
    private String textbook() {
        String at =
                " %1$s ON %2$s AND %1$s.starts <= %3$s.inscription_timestamp AND %3$s.inscription_timestamp < %1$s.ends";
        String views = String.join(
                " UNION ALL ",
                "SELECT " + columns() + ", c.inscription_timestamp AS timeline_from FROM b.psa_customer c LEFT JOIN "
                        + ranges("category") + at.formatted("k", "k.id = c.category_id", "c") + " LEFT JOIN "
                        + ranges("group") + at.formatted("g", "g.id = k.group_id", "c"),
                "SELECT " + columns() + ", k.inscription_timestamp FROM b.psa_category k JOIN " + ranges("customer")
                        + at.formatted("c", "k.id = c.category_id", "k") + " LEFT JOIN " + ranges("group")
                        + at.formatted("g", "g.id = k.group_id", "k"),
                "SELECT " + columns() + ", g.inscription_timestamp FROM b.psa_group g JOIN " + ranges("category")
                        + at.formatted("k", "g.id = k.group_id", "g") + " JOIN " + ranges("customer")
                        + at.formatted("c", "k.id = c.category_id", "g"));
        return "SELECT u.*, LEAD(timeline_from, 1, CAST('9999-12-31' AS timestamp)) OVER (PARTITION BY {key} ORDER BY timeline_from) AS timeline_to FROM ("
                + views + ") u";
    }

    /**
     * Inner joins of the ranges, small tables first, and on PostgreSQL also with a binary search among a category's ranges.
     * It would lose a customer whose category is missing or deleted.
     */
    private List<String> intersected() {
        String overlap = " AND %1$s.starts < %2$s.ends AND %2$s.starts < %1$s.ends";
        String span =
                ", CASE WHEN %1$s.starts > %2$s.starts THEN %1$s.starts ELSE %2$s.starts END AS %3$s, CASE WHEN %1$s.ends < %2$s.ends THEN %1$s.ends ELSE %2$s.ends END AS %4$s";
        String categories = "(SELECT k.id, k.name, k.group_id, g.name AS group_name"
                + span.formatted("k", "g", "starts", "ends") + " FROM " + ranges("category") + " k JOIN "
                + ranges("group") + " g ON g.id = k.group_id" + overlap.formatted("k", "g") + ")";
        String select = "(SELECT " + columns().replace("g.name AS", "k.group_name AS")
                + span.formatted("c", "k", "timeline_from", "timeline_to") + " FROM ";
        String tested = select + ranges("customer") + " c JOIN " + categories + " k ON k.id = c.category_id"
                + overlap.formatted("c", "k") + ")";
        String searched = select
                + "(SELECT c.*, generate_series(width_bucket(starts, list), width_bucket(ends - INTERVAL '1 us', list)) AS n FROM "
                + ranges("customer")
                + " c JOIN (SELECT id, array_agg(starts ORDER BY starts) AS list FROM " + categories
                + " k GROUP BY id) a ON a.id = c.category_id) c"
                + " LEFT JOIN (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY starts) AS n FROM " + categories
                + " k) k ON k.id = c.category_id AND k.n = c.n)";
        return sandbox.engine.equals("PostgreSQL") ? List.of(tested, searched) : List.of(tested);
    }

    /** Each table's version first, by its greatest timestamp or by a window. */
    private List<String> picked(String moment, boolean joined) {
        UnaryOperator<String> byMaximum = table ->
                "(SELECT t.* FROM b.psa_%1$s t JOIN (SELECT %3$s, MAX(inscription_timestamp) AS newest FROM b.psa_%1$s WHERE inscription_timestamp <= %2$s GROUP BY %3$s) m"
                                .formatted(table, moment, key(table))
                        + " ON " + (table.equals("customer") ? "{m=t}" : "m.id = t.id")
                        + " AND m.newest = t.inscription_timestamp WHERE change_data_indicator <> 'D')";
        UnaryOperator<String> byWindow = table -> "(SELECT * FROM " + ranges(table)
                + " r WHERE starts <= %1$s AND %1$s < ends AND change_data_indicator <> 'D')".formatted(moment);
        return Stream.of(byMaximum, byWindow)
                .map(pick -> !joined
                        ? pick.apply("customer")
                        : "(SELECT " + columns() + " FROM " + pick.apply("customer") + " c LEFT JOIN "
                                + pick.apply("category") + " k ON k.id = c.category_id LEFT JOIN " + pick.apply("group")
                                + " g ON g.id = k.group_id)")
                .toList();
    }
}
