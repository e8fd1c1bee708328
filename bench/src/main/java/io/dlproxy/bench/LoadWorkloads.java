package io.dlproxy.bench;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Loading a PSA, condensing a feed and normalizing. Each write is undone, untimed, before the next contender runs. */
record LoadWorkloads(Sandbox sandbox, Customers data) {
    private static final String IN_TIME = "PARTITION BY {key} ORDER BY changed_at, in_feed";

    private record Writer(Sandbox sandbox, List<String> undo, List<String> work, String result)
            implements Race.Contender {
        @Override
        public void prepare() throws SQLException {
            sandbox.run(undo.toArray(String[]::new));
        }

        @Override
        public List<String> run() throws SQLException {
            sandbox.run(work.toArray(String[]::new));
            return List.of();
        }

        @Override
        public List<String> rows(List<String> none) throws SQLException {
            return sandbox.rows(result);
        }
    }

    void run(Race race) throws SQLException {
        if (race.includes("PSA load")) {
            psaLoad(race);
        }
        if (race.includes("condensed feed")) {
            condensing(race);
        }
        if (race.includes("normalize")) {
            normalizing(race);
        }
    }

    private void psaLoad(Race race) throws SQLException {
        String fresh = " FROM b.psa_customer WHERE inscription_timestamp > " + sandbox.day("365");
        List<String> undo = List.of("DELETE" + fresh);
        String result = "SELECT " + data.columns() + ", change_data_indicator" + fresh;
        DeltaWorkloads deltas = new DeltaWorkloads(sandbox, data);
        String columns = data.columns() + ", change_data_indicator, checksum";
        Function<String, Race.Contender> inserting = delta -> new Writer(
                sandbox,
                undo,
                List.of("INSERT INTO b.psa_customer (" + columns
                        + ", inscription_timestamp, inscription_record_id) SELECT d.*, " + sandbox.day("400")
                        + ", 0 FROM (" + delta + ") d (" + columns + ")"),
                result);
        race.run(
                "PSA load",
                new Writer(sandbox, undo, List.of("CALL dlproxy.LOAD(keyed)"), result),
                inserting.apply(deltas.textbook("src_keyed")),
                deltas.byHand("b.src_keyed", "b.psa_customer").stream()
                        .map(inserting)
                        .toList());
        sandbox.run("DELETE" + fresh);
    }

    /** Five rows for every fifth key, of which the fourth changes something. */
    private void condensing(Race race) throws SQLException {
        sandbox.create("feed", data.definition() + ", changed_at timestamp NOT NULL, PRIMARY KEY ({key}, changed_at)");
        sandbox.create(
                "psa_feed",
                data.definition() + ", source_timestamp timestamp NOT NULL, inscription_timestamp timestamp NOT NULL,"
                        + " change_data_indicator char(1) NOT NULL, checksum hash, PRIMARY KEY ({key}, source_timestamp)");
        sandbox.run(
                "INSERT INTO b.psa_feed SELECT " + data.columns()
                        + ", inscription_timestamp, inscription_timestamp, change_data_indicator, checksum FROM b.psa_customer");
        for (int i = 0; i < 5; i++) {
            sandbox.run("INSERT INTO b.feed SELECT %s, %s FROM b.numbers WHERE n < %d AND n %% 5 = 0"
                    .formatted(
                            data.values("n", String.valueOf(data.versions() - (i < 3 ? 1 : 0))),
                            sandbox.day(String.valueOf(100 + i)),
                            data.keys()));
        }
        sandbox.settle("feed");
        sandbox.settle("psa_feed");
        String textbook = """
                SELECT %s, changed_at, 'C', checksum FROM (
                  SELECT x.*, LAG(checksum) OVER (PARTITION BY {key} ORDER BY changed_at, in_feed) AS previous FROM (
                    SELECT %1$s, changed_at, md5(%1$s) AS checksum, 1 AS in_feed FROM b.feed
                    UNION ALL
                    SELECT %1$s, source_timestamp, checksum, 0 FROM (
                      SELECT p.*, ROW_NUMBER() OVER (PARTITION BY {key} ORDER BY source_timestamp DESC) AS age FROM b.psa_feed p) numbered
                    WHERE age = 1 AND change_data_indicator <> 'D') x) y
                WHERE in_feed = 1 AND (previous IS NULL OR previous <> checksum)""".formatted(data.columns());
        String byHand = """
    SELECT %s, changed_at, 'C', NULL AS checksum
    FROM (SELECT x.*, LAG(id) OVER (%s) AS p_id, %s
      FROM (SELECT %1$s, changed_at, 1 AS in_feed FROM b.feed
        UNION ALL SELECT %5$s, source_timestamp, 0 FROM b.psa_feed p
        JOIN (SELECT {key}, MAX(source_timestamp) AS newest FROM b.psa_feed y WHERE EXISTS (SELECT 1 FROM b.feed f WHERE {f=y}) GROUP BY {key}) m
          ON {m=p} AND newest = source_timestamp WHERE change_data_indicator <> 'D') x) s
    WHERE in_feed = 1 AND (p_id IS NULL OR %s)""".formatted(
                        data.columns(),
                        IN_TIME,
                        data.attributes().stream()
                                .map(column -> "LAG(%1$s) OVER (%2$s) AS p_%1$s".formatted(column, IN_TIME))
                                .collect(joining(", ")),
                        DeltaWorkloads.differs(data.attributes()).replace("p.", "p_"),
                        Sandbox.qualified("p", data.columns()));
        race.run(
                "condensed feed",
                race.query("SELECT * FROM LDA_CONDENSED(feed)"),
                race.query(textbook),
                List.of(race.query(byHand)));
    }

    /** The extract is the staging table; its city is a reference. The entity holds the PSA's last version already. */
    private void normalizing(Race race) throws SQLException {
        List<String> own = data.attributes().stream()
                .filter(column -> !column.equals("city"))
                .toList();
        String list = String.join(", ", sandbox.key) + ", " + String.join(", ", own);
        sandbox.create("staging", data.definition());
        sandbox.create("city", "city_nr int NOT NULL PRIMARY KEY, city varchar(30) NOT NULL UNIQUE");
        String entity = "nr int NOT NULL PRIMARY KEY, " + data.definition().replace("city varchar(30)", "city_nr int")
                + ", UNIQUE ({key})";
        sandbox.run(
                "INSERT INTO b.staging SELECT * FROM b.src_heap",
                "INSERT INTO b.city SELECT ROW_NUMBER() OVER (ORDER BY city), city FROM (SELECT DISTINCT COALESCE(city, 'UNKNOWN') AS city FROM b.src_heap) c");
        sandbox.create("entity", entity);
        List<String> undo = new ArrayList<>(List.of(
                "TRUNCATE TABLE b.entity",
                "TRUNCATE TABLE b.staging",
                "INSERT INTO b.staging SELECT * FROM b.src_heap",
                "INSERT INTO b.entity (nr, " + list + ", city_nr) SELECT inscription_record_id, " + list
                        + ", city_nr FROM b.psa_customer p"
                        + " JOIN b.city c ON c.city = COALESCE(p.city, 'UNKNOWN') WHERE inscription_timestamp = "
                        + sandbox.day(String.valueOf(data.versions() - 1))));
        Stream.of("entity", "staging", "city").forEach(table -> undo.addAll(sandbox.settling(table)));
        String result = "SELECT " + list + ", city FROM b.entity e JOIN b.city c ON c.city_nr = e.city_nr";
        List<String> textbook = List.of(
                "UPDATE b.staging SET city = COALESCE(city, 'UNKNOWN')",
                "INSERT INTO b.city SELECT 5000 + ROW_NUMBER() OVER (ORDER BY city), city FROM (SELECT DISTINCT city FROM b.staging WHERE city NOT IN (SELECT city FROM b.city)) c",
                "UPDATE b.entity SET city_nr = c.city_nr, "
                        + own.stream()
                                .map("%1$s = COALESCE(s.%1$s, entity.%1$s)"::formatted)
                                .collect(joining(", "))
                        + " FROM b.staging s JOIN b.city c ON c.city = s.city WHERE {entity=s}",
                "INSERT INTO b.entity (nr, " + list + ", city_nr) SELECT " + data.keys()
                        + " + ROW_NUMBER() OVER (ORDER BY {key}), d.* FROM (SELECT DISTINCT "
                        + Sandbox.qualified("s", list)
                        + ", c.city_nr FROM b.staging s JOIN b.city c ON c.city = s.city LEFT JOIN b.entity e ON {e=s} WHERE e.id IS NULL) d");
        // The same, but it leaves the staging table alone and updates only the rows that change.
        List<String> byHand = Stream.of(
                        textbook.get(1),
                        textbook.get(2)
                                + own.stream()
                                        .map(
                                                "s.%1$s <> entity.%1$s OR (entity.%1$s IS NULL AND s.%1$s IS NOT NULL)"
                                                        ::formatted)
                                        .collect(joining(" OR ", " AND (c.city_nr <> entity.city_nr OR ", ")")),
                        textbook.get(3))
                .map(sql -> sql.replace("c.city = s.city", "c.city = COALESCE(s.city, 'UNKNOWN')"))
                .toList();
        race.run(
                "normalize",
                new Writer(sandbox, undo, List.of("CALL dlproxy.NORMALIZE(customer)"), result),
                new Writer(sandbox, undo, textbook, result),
                List.of(new Writer(sandbox, undo, byHand, result)));
    }
}
