package io.dlproxy.bench;

import static java.util.stream.Collectors.joining;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The whole delta. The SQL by hand checks no key and hashes nothing, so it does less than dlproxy does. */
record DeltaWorkloads(Sandbox sandbox, Customers data) {
    private String either() {
        return Stream.concat(sandbox.key.stream(), data.attributes().stream())
                .map(column -> "CASE WHEN s.id IS NULL THEN p.%1$s ELSE s.%1$s END AS %1$s".formatted(column))
                .collect(joining(", ", "", ", CASE WHEN s.id IS NULL THEN 'D' ELSE 'C' END AS indicator"));
    }

    /** Whether {@code s} and {@code p} differ in any of these columns. */
    static String differs(List<String> columns) {
        return columns.stream()
                .map(
                        "s.%1$s <> p.%1$s OR (s.%1$s IS NULL AND p.%1$s IS NOT NULL) OR (s.%1$s IS NOT NULL AND p.%1$s IS NULL)"
                                ::formatted)
                .collect(joining(" OR "));
    }

    void run(Race race) throws SQLException {
        race.run(
                "delta, source with a primary key",
                race.query("SELECT * FROM LDA_DELTA(keyed)"),
                race.query(textbook("src_keyed")),
                byHand(race, "src_keyed"));
        race.run(
                "delta, source without one",
                race.query("SELECT * FROM LDA_DELTA(heap)"),
                race.query(textbook("src_heap")),
                byHand(race, "src_heap"));
        try (PreparedStatement ours = sandbox.connection().prepareStatement("SELECT * FROM dlproxy.lda_delta_keyed");
                PreparedStatement theirs =
                        sandbox.connection().prepareStatement(sandbox.spell(textbook("src_keyed")))) {
            race.run(
                    "delta, prepared",
                    () -> Sandbox.rows(ours.executeQuery()),
                    () -> Sandbox.rows(theirs.executeQuery()),
                    List.of());
        }
        int changed = data.keys() / 200 * 100 + 1;
        String oneKey = data.where(changed);
        String anyKey = sandbox.key.stream().map(column -> column + " = ?").collect(joining(" AND ", " WHERE ", ""));
        String textbook = "SELECT * FROM (" + textbook("src_keyed") + ") d";
        race.run(
                "delta, one key",
                race.query("SELECT * FROM LDA_DELTA(keyed)" + oneKey),
                race.query(textbook + oneKey),
                byHand("(SELECT * FROM b.src_keyed" + oneKey + ")", "(SELECT * FROM b.psa_customer" + oneKey + ")")
                        .stream()
                        .map(race::query)
                        .toList());
        try (PreparedStatement ours = sandbox.connection()
                        .prepareStatement("SELECT * FROM (SELECT * FROM LDA_DELTA(keyed)) q" + anyKey);
                PreparedStatement theirs = sandbox.connection().prepareStatement(sandbox.spell(textbook + anyKey))) {
            for (PreparedStatement statement : List.of(ours, theirs)) {
                for (int i = 0; i < sandbox.key.size(); i++) {
                    statement.setObject(i + 1, data.key(changed).get(i));
                }
            }
            race.run(
                    "delta, one key, wrapped and prepared",
                    () -> Sandbox.rows(ours.executeQuery()),
                    () -> Sandbox.rows(theirs.executeQuery()),
                    List.of());
        }
        race.run(
                "delta, deletes only",
                race.query("SELECT * FROM LDA_DELTA(keyed) WHERE change_data_indicator = 'D'"),
                race.query(textbook + " WHERE indicator = 'D'"),
                deletes("b.src_keyed", "b.psa_customer").stream()
                        .map(race::query)
                        .toList());
    }

    /** Hash every source row, number every PSA row, and compare the checksums in a full join. */
    String textbook(String source) {
        return """
                SELECT %s, COALESCE(s.checksum, p.checksum) AS checksum
                FROM (SELECT %s, md5(%2$s) AS checksum FROM b.%s) s
                FULL JOIN (
                  SELECT * FROM (
                    SELECT %2$s, checksum, change_data_indicator,
                           ROW_NUMBER() OVER (PARTITION BY {key} ORDER BY inscription_timestamp DESC, inscription_record_id DESC) AS age
                    FROM b.psa_customer) numbered
                  WHERE age = 1 AND change_data_indicator <> 'D') p ON {p=s}
                WHERE s.id IS NULL OR p.id IS NULL OR s.checksum <> p.checksum""".formatted(either(), data.columns(), source);
    }

    private List<Race.Contender> byHand(Race race, String source) {
        return byHand("b." + source, "b.psa_customer").stream().map(race::query).toList();
    }

    List<String> byHand(String source, String psa) {
        String whole =
                "SELECT %s, p.checksum FROM %s s FULL JOIN (SELECT * FROM (%%s) l WHERE change_data_indicator <> 'D') p ON {p=s} WHERE s.id IS NULL OR p.id IS NULL OR %s"
                        .formatted(either(), source, differs(data.attributes()));
        List<String> ways = new ArrayList<>();
        ways.add(whole.formatted(
                "SELECT x.* FROM %s x JOIN (SELECT {key}, MAX(inscription_timestamp) AS newest FROM %1$s y GROUP BY {key}) m ON {m=x} AND m.newest = x.inscription_timestamp"
                        .formatted(psa)));
        if (sandbox.engine.equals("PostgreSQL")) {
            ways.add(whole.formatted(
                    "SELECT DISTINCT ON ({key}) * FROM %s x ORDER BY %s DESC, inscription_timestamp DESC"
                            .formatted(psa, String.join(" DESC, ", sandbox.key))));
            ways.add(whole.formatted(
                    "SELECT * FROM %s x WHERE NOT EXISTS (SELECT 1 FROM %1$s y WHERE {y=x} AND y.inscription_timestamp > x.inscription_timestamp)"
                            .formatted(psa)));
        }
        for (String deletes : sandbox.isDuckDb() ? List.<String>of() : deletes(source, psa)) {
            ways.add(
                    "SELECT s.*, 'C', p.checksum FROM %s s %s WHERE p.id IS NULL OR p.change_data_indicator = 'D' OR %s UNION ALL %s"
                            .formatted(source, seek(), differs(data.attributes()), deletes));
        }
        return ways;
    }

    /** The anti-join before or after the keys are grouped, and then each missing key's latest row. */
    private List<String> deletes(String source, String psa) {
        String missing = "NOT EXISTS (SELECT 1 FROM " + source + " r WHERE {r=s})";
        String select = "SELECT " + Sandbox.qualified("p", data.columns()) + ", 'D', p.checksum FROM ";
        String first = select
                + "(SELECT {key}, MAX(inscription_timestamp) AS newest FROM %s s WHERE %s GROUP BY {key}) k"
                        .formatted(psa, missing)
                + " JOIN b.psa_customer p ON {p=k} AND p.inscription_timestamp = k.newest WHERE p.change_data_indicator <> 'D'";
        return sandbox.isDuckDb()
                ? List.of(first)
                : List.of(
                        first,
                        select
                                + "(SELECT {key} FROM %s y GROUP BY {key}) s %s WHERE %s AND p.change_data_indicator <> 'D'"
                                        .formatted(psa, seek(), missing));
    }

    private String seek() {
        return sandbox.engine.equals("PostgreSQL")
                ? "LEFT JOIN LATERAL (SELECT * FROM b.psa_customer x WHERE {x=s} ORDER BY inscription_timestamp DESC LIMIT 1) p ON TRUE"
                : "OUTER APPLY (SELECT TOP 1 * FROM b.psa_customer x WHERE {x=s} ORDER BY inscription_timestamp DESC) p";
    }
}
