package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import io.dlproxy.tck.model.EdgeValues;
import io.dlproxy.tck.model.EdgeValues.Family;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * For every pair of source and PSA type, a load keeps every difference or is refused. A pair across families gets a seeded sample of
 * its values, and with {@code -Dtck.pairs.all=true} all of them.
 */
class TypePairsTest {
    private static final boolean ALL = Boolean.getBoolean("tck.pairs.all");

    /** Babelfish takes seconds to parse each pair's load, so it gets one pair in so many. */
    private static final int BABELFISH_SAMPLE = 16;

    private static final Set<String> FLOATS = Set.of("real", "double precision", "double", "float8");

    @EngineTest
    void aLoadKeepsEveryDifferenceOrIsRefused(Db db) throws Exception {
        db.objects("t: {key: [id], source: src.t, psa: psa.t}");
        Random random = new Random(1);
        List<EdgeValues> types = EdgeValues.of(db.engine);
        List<String> faults = new ArrayList<>();
        for (EdgeValues source : types) {
            db.run(
                    "DROP TABLE IF EXISTS src.t",
                    "CREATE TABLE src.t (id int" + (random.nextBoolean() ? " PRIMARY KEY" : "") + ", v " + source.type()
                            + ")");
            for (EdgeValues stored : types) {
                if (db.isBabelfish() && !ALL && random.nextInt(BABELFISH_SAMPLE) > 0) {
                    continue;
                }
                if (db.isBabelfish() && castsOtherwiseOnBabelfish(source, stored)) {
                    continue;
                }
                boolean alike = source.family() == stored.family() && source.family() != Family.OTHER;
                int share = source.type().equals("#long") ? 4 : 1;
                List<String> values = ALL || alike || source.equals(stored)
                        ? source.values()
                        : random.ints(0, source.values().size())
                                .distinct()
                                .limit(share)
                                .sorted()
                                .mapToObj(source.values()::get)
                                .toList();
                try {
                    load(db, source, stored, values);
                } catch (AssertionError | SQLException fault) {
                    faults.add(source.type() + " into " + stored.type() + ": "
                            + fault.getMessage().strip().replaceAll("\\s+", " "));
                }
            }
        }
        assertThat(String.join("\n", faults)).isEmpty();
    }

    /** Its cast from a float to money saturates, which hides the rounding, and its text cannot hold a zero byte. */
    private static boolean castsOtherwiseOnBabelfish(EdgeValues source, EdgeValues stored) {
        return (source.type().equals("money") && FLOATS.contains(stored.type()))
                || (source.family() == Family.BYTES && stored.type().endsWith("money"));
    }

    private static void load(Db db, EdgeValues source, EdgeValues stored, List<String> values) throws SQLException {
        db.run("DELETE FROM src.t", "DROP TABLE IF EXISTS psa.t");
        db.psa("t", "id", "id int NOT NULL, v " + stored.type() + ", checksum #hash");
        List<String> kept = new ArrayList<>();
        for (String value : values) {
            insert(db, source, kept.size(), value);
            try {
                assertThat(call(db)).as(value).isEqualTo("1|0|0");
                kept.add(value);
            } catch (SQLException refusal) {
                assertThat(mustFit(source, stored, value))
                        .as("%s may be refused: %s", value, refusal)
                        .isFalse();
                assertThat(refusal.getSQLState()).as("%s: %s", value, refusal).startsWith("22");
                if (db.has(Capability.TRY_CAST) || stored.family() != Family.OTHER) {
                    assertThat(refusal.getMessage()).as(value).contains("dlproxy: ", "(id=" + kept.size() + ")", "v ");
                }
                db.run("DELETE FROM src.t WHERE id = " + kept.size());
            }
        }
        if (kept.isEmpty()) {
            db.expect("SELECT COUNT(*) FROM psa.t", "0");
            return;
        }
        assertThat(call(db)).as("a rerun of %s", kept).isEqualTo("0|0|0");
        List<String> arrived =
                texts(db, "SELECT " + (db.is(Engine.SQLSERVER) ? "v" : "CAST(v AS text)") + " FROM psa.t ORDER BY id");
        assertThat(arrived).as("%s as stored", kept).hasSameSizeAs(kept).doesNotHaveDuplicates();
        if (Stream.of(source, stored)
                .allMatch(type -> type.family() == Family.NUMBER && !FLOATS.contains(type.type()))) {
            assertThat(arrived.stream().map(TypePairsTest::number))
                    .isEqualTo(kept.stream().map(TypePairsTest::number).toList());
        }
        if (kept.size() > 1) {
            db.run("DELETE FROM src.t");
            for (int i = 0; i < kept.size(); i++) {
                insert(db, source, i, kept.get((i + 1) % kept.size()));
            }
            assertThat(call(db)).as("each of %s changed to the next", kept).isEqualTo("0|" + kept.size() + "|0");
        }
    }

    private static boolean mustFit(EdgeValues source, EdgeValues stored, String value) {
        boolean plain = source.family() == stored.family()
                && source.family() != Family.OTHER
                && value.equals(source.values().get(0));
        return source.equals(stored) || stored.type().equals("#long") || (plain && source.family() != Family.TEXT);
    }

    private static void insert(Db db, EdgeValues type, int id, String value) throws SQLException {
        db.insert(
                "src.t", row(id, type.family() == Family.BYTES ? HexFormat.of().parseHex(value) : value));
    }

    private static String call(Db db) throws SQLException {
        return Rows.of(db.connection(), "CALL dlproxy.LOAD(t)").get(0).substring("t|".length());
    }

    private static List<String> texts(Db db, String query) throws SQLException {
        List<String> texts = new ArrayList<>();
        try (Statement statement = db.connection().createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                texts.add(rows.getString(1));
            }
        }
        return texts;
    }

    private static String number(String text) {
        String digits =
                text.replaceAll("[$,]", "").replaceFirst("^t(rue)?$", "1").replaceFirst("^f(alse)?$", "0");
        return digits.matches(".*\\d")
                ? new BigDecimal(digits).stripTrailingZeros().toPlainString()
                : digits;
    }
}
