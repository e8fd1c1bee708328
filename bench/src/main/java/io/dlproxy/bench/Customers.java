package io.dlproxy.bench;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A PSA of customers with {@code width} attributes, and an extract that changes 1% of them, adds 0.5% and drops 0.5%. If {@code skewed}, only 2% of the keys have more than two versions. */
record Customers(Sandbox sandbox, int keys, int versions, boolean textKeys, int width, boolean skewed) {
    private static final List<String> ATTRIBUTES =
            List.of("name", "city", "credit", "born", "active", "score", "category_id");

    int categories() {
        return Math.min(1000, Math.max(50, keys / 20));
    }

    /** The values of key number {@code n}. With a composite key, four share an id. */
    List<Object> key(int n) {
        Object id = textKeys ? "CU-" + n / parts() : (Object) (n / parts());
        return parts() > 1 ? List.of(id, n % parts()) : List.of(id);
    }

    /** The filter for key number {@code n}. */
    String where(int n) {
        return IntStream.range(0, sandbox.key.size())
                .mapToObj(i -> sandbox.key.get(i) + " = "
                        + (key(n).get(i) instanceof String text ? "'" + text + "'" : key(n).get(i)))
                .collect(joining(" AND ", " WHERE ", ""));
    }

    private int parts() {
        return sandbox.key.size() > 1 ? 4 : 1;
    }

    List<String> attributes() {
        return Stream.concat(ATTRIBUTES.stream(), extra()).toList();
    }

    String columns() {
        return String.join(", ", sandbox.key) + ", " + String.join(", ", attributes());
    }

    private Stream<String> extra() {
        return IntStream.range(ATTRIBUTES.size(), width).mapToObj(i -> "extra_" + i);
    }

    String definition() {
        return "id " + (textKeys ? "varchar(20)" : "int")
                + " NOT NULL" + (parts() > 1 ? ", part int NOT NULL" : "")
                + ", name varchar(40), city varchar(30), credit decimal(12,2), born date,"
                + " active boolean, score double precision, category_id int"
                + extra().map(", %s varchar(12)"::formatted).collect(joining());
    }

    /** The columns of key number {@code n} in version {@code v}. */
    String values(String n, String v) {
        String id = parts() > 1 ? "CAST((%1$s - %1$s %% %2$d) / %2$d AS int)".formatted(n, parts()) : n;
        return ("%3$s, CONCAT('Customer ', %1$s, ' no. ', %2$s) AS name,"
                        + " CASE WHEN %1$s %% 20 <> 0 THEN CONCAT('City ', %1$s %% 997) END AS city,"
                        + " CAST((%1$s %% 9973) * 1.25 + %2$s AS decimal(12,2)) AS credit, CAST(%4$s AS date) AS born,"
                        + " CAST(%1$s %% 2 AS boolean) AS active, CAST(%1$s %% 1013 AS double precision) / 8 AS score, (%1$s + CASE WHEN %2$s < 4 THEN 0 ELSE 1 END) %% "
                        + categories() + " AS category_id"
                        + extra().map(column -> ", CONCAT('x', %1$s %% 89) AS " + column)
                                .collect(joining()))
                .formatted(
                        n,
                        v,
                        (textKeys ? "CONCAT('CU-', " + id + ")" : id) + " AS id"
                                + (parts() > 1 ? ", " + n + " % " + parts() + " AS part" : ""),
                        sandbox.day("-(" + n + " % 20000)"));
    }

    void create() throws SQLException {
        int extracted = keys + keys / 200;
        sandbox.numbers(extracted);
        sandbox.create(
                "psa_customer",
                definition() + ", inscription_timestamp timestamp NOT NULL, inscription_record_id int NOT NULL,"
                        + " change_data_indicator char(1) NOT NULL, checksum hash, PRIMARY KEY ({key}, inscription_timestamp)");
        for (int version = 0; version < versions; version++) {
            sandbox.run(
                    "INSERT INTO b.psa_customer SELECT %s, %s, n, 'C', md5(%1$s) FROM (SELECT n, %s FROM b.numbers WHERE n < %d%s) x ORDER BY n"
                            .formatted(
                                    columns(),
                                    sandbox.day(String.valueOf(version)),
                                    values("n", String.valueOf(version)),
                                    keys,
                                    skewed && version > 0 && version < versions - 1 ? " AND n % 50 = 0" : ""));
        }
        String extract = "SELECT %s FROM b.numbers WHERE n < %d AND (n %% 200 <> 7 OR n >= %d)"
                .formatted(
                        values("n", "(CASE WHEN n % 100 = 1 THEN " + versions + " ELSE " + (versions - 1) + " END)"),
                        extracted,
                        keys);
        sandbox.create("src_keyed", definition() + ", PRIMARY KEY ({key})");
        sandbox.create("src_heap", definition());
        sandbox.run("INSERT INTO b.src_keyed " + extract, "INSERT INTO b.src_heap " + extract);
        for (String table : List.of("psa_customer", "src_keyed", "src_heap")) {
            sandbox.settle(table);
        }
    }
}
