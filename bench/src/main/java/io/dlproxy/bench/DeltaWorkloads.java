package io.dlproxy.bench;

import static io.dlproxy.bench.Customers.ATTRIBUTES;
import static io.dlproxy.bench.Customers.COLUMNS;
import static java.util.stream.Collectors.joining;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** The whole delta. The SQL by hand checks no key and hashes nothing, so it does less than dlproxy does. */
record DeltaWorkloads(Sandbox sandbox, Customers data) {
    private static final String EITHER = Stream.concat(Stream.of("id"), ATTRIBUTES.stream())
            .map(column -> "CASE WHEN s.id IS NULL THEN p.%1$s ELSE s.%1$s END AS %1$s".formatted(column))
            .collect(joining(", ", "", ", CASE WHEN s.id IS NULL THEN 'D' ELSE 'C' END AS indicator"));

    private static final String DIFFERS = ATTRIBUTES.stream()
            .map(
                    "s.%1$s <> p.%1$s OR (s.%1$s IS NULL AND p.%1$s IS NOT NULL) OR (s.%1$s IS NOT NULL AND p.%1$s IS NULL)"
                            ::formatted)
            .collect(joining(" OR "));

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
        try (PreparedStatement ours = sandbox.connection.prepareStatement("SELECT * FROM dlproxy.lda_delta_keyed");
                PreparedStatement theirs = sandbox.connection.prepareStatement(sandbox.spell(textbook("src_keyed")))) {
            race.run(
                    "delta, prepared",
                    () -> Sandbox.rows(ours.executeQuery()),
                    () -> Sandbox.rows(theirs.executeQuery()),
                    List.of());
        }
    }

    /** Hash every source row, number every PSA row, and compare the checksums in a full join. */
    static String textbook(String source) {
        return """
                SELECT %s, COALESCE(s.checksum, p.checksum) AS checksum
                FROM (SELECT %s, md5(%2$s) AS checksum FROM b.%s) s
                FULL JOIN (
                  SELECT * FROM (
                    SELECT %2$s, checksum, change_data_indicator,
                           ROW_NUMBER() OVER (PARTITION BY id ORDER BY inscription_timestamp DESC, inscription_record_id DESC) AS age
                    FROM b.psa_customer) numbered
                  WHERE age = 1 AND change_data_indicator <> 'D') p ON p.id = s.id
                WHERE s.id IS NULL OR p.id IS NULL OR s.checksum <> p.checksum""".formatted(EITHER, COLUMNS, source);
    }

    private List<Race.Contender> byHand(Race race, String source) {
        String byMaximum = """
                SELECT %s, p.checksum
                FROM b.%s s
                FULL JOIN (
                  SELECT x.* FROM b.psa_customer x
                  JOIN (SELECT id, MAX(inscription_timestamp) AS newest FROM b.psa_customer GROUP BY id) m
                    ON m.id = x.id AND m.newest = x.inscription_timestamp
                  WHERE x.change_data_indicator <> 'D') p ON p.id = s.id
                WHERE s.id IS NULL OR p.id IS NULL OR %s""".formatted(EITHER, source, DIFFERS);
        if (sandbox.isDuckDb()) {
            return List.of(race.query(byMaximum));
        }
        String seek = sandbox.engine.equals("PostgreSQL")
                ? "LEFT JOIN LATERAL (SELECT * FROM b.psa_customer WHERE id = %s.id ORDER BY inscription_timestamp DESC LIMIT 1) p ON TRUE"
                : "OUTER APPLY (SELECT TOP 1 * FROM b.psa_customer WHERE id = %s.id ORDER BY inscription_timestamp DESC) p";
        String bySeek =
                """
                SELECT s.*, 'C', p.checksum FROM b.%s s %s
                WHERE p.id IS NULL OR p.change_data_indicator = 'D' OR %s
                UNION ALL
                SELECT p.%s, 'D', p.checksum FROM (SELECT DISTINCT id FROM b.psa_customer) k %s
                WHERE p.change_data_indicator <> 'D' AND NOT EXISTS (SELECT 1 FROM b.%1$s s WHERE s.id = k.id)""".formatted(source, seek.formatted("s"), DIFFERS, COLUMNS.replace(", ", ", p."), seek.formatted("k"));
        return List.of(race.query(byMaximum), race.query(bySeek));
    }
}
