package io.dlproxy.tck.model;

import io.dlproxy.tck.harness.Engine;
import java.util.List;
import java.util.stream.Stream;

/** A type with distinct values at its edges. Neighbours differ by little, and every type of the family can store the first. */
public record EdgeValues(Family family, String type, List<String> values) {
    public enum Family {
        NUMBER,
        MOMENT,
        TIME,
        TEXT,
        BYTES,
        OTHER
    }

    private static final String TEXTS =
            "1067|01067|1|1.001|5|16777216|16777217|SW1A||true|2024-01-01|2024-02-30|01/02/2024"
                    + "|2024-01-01 10:00:00|2024-01-01 10:00:00+01|2024-01-01 10:00:00.0000001|10:00:00|10:00:00.6|1e400"
                    + "|00000000-0000-0000-0000-00000000000a|00000000-0000-0000-0000-00000000000ax|東|西";
    private static final String DAYS = "2024-01-01|0001-01-01|9999-12-31";
    private static final String SECONDS =
            "2024-01-01T00:00:00|2024-01-01T00:00:01|2024-03-31T02:30:00|2024-03-31T03:30:00";
    private static final String INSTANTS = "2024-01-01 00:00:00+00:00|2024-01-01 00:00:00.000001+00:00"
            + "|2024-10-27 02:30:00+02:00|2024-10-27 02:30:00+01:00";
    private static final String UUIDS = "00000000-0000-0000-0000-000000000001|ffffffff-ffff-ffff-ffff-ffffffffffff";

    private static EdgeValues of(Family family, String type, String values) {
        return new EdgeValues(family, type, List.of(values.split("\\|", -1)));
    }

    private static EdgeValues number(String type, String values) {
        return of(Family.NUMBER, type, values);
    }

    private static EdgeValues moment(String type, String values) {
        return of(Family.MOMENT, type, values);
    }

    private static EdgeValues other(String type, String values) {
        return of(Family.OTHER, type, values);
    }

    public static List<EdgeValues> of(Engine engine) {
        Stream<EdgeValues> shared = Stream.of(
                number("#bool", "1|0"),
                number("smallint", "1|2|-1|32767|-32768"),
                number("int", "1|16777216|16777217|2147483647|-2147483648"),
                number("bigint", "1|9007199254740992|9007199254740993|9223372036854775807|-9223372036854775808"),
                number("decimal(4,2)", "1|1.01|0.5|99.99|-99.99"),
                number("decimal(19,4)", "1|1.0001|99.9999|999999999999999.9999"),
                number("decimal(38,0)", "1|" + "9".repeat(38) + "|" + "9".repeat(37) + "8"),
                number("decimal(38,20)", "1|1.00000000000000000001|0.1|32767.5"),
                number("real", "1|1.0000001|0.1|16777216|3.4e38"),
                number("double precision", "1|1.0000000000000002|0.1|1e-300|1.7e308|9223372036854775808"),
                moment("date", DAYS),
                moment("#ts", SECONDS + "|2024-03-31T03:30:00.000001|0001-01-01T00:00:00|9999-12-31T23:59:59.999999"),
                moment("#zoned", INSTANTS),
                of(Family.TIME, "time", "10:00:00|10:00:00.000001|23:59:59.999999"),
                of(Family.TEXT, "#long", TEXTS),
                of(Family.TEXT, "varchar(3)", "1|abc|ABC|"),
                of(Family.TEXT, "char(5)", "1|01|abcde"),
                of(Family.BYTES, "#bytes", "01|0101|0001|" + "ab".repeat(17)),
                other("#uuid", UUIDS));
        return Stream.concat(shared, own(engine)).toList();
    }

    private static Stream<EdgeValues> own(Engine engine) {
        return switch (engine) {
            case DUCKDB ->
                Stream.of(
                        number("tinyint", "1|127|-128"),
                        number("utinyint", "1|255"),
                        number("uinteger", "1|4294967295"),
                        number("ubigint", "1|18446744073709551615"),
                        number("hugeint", "1|170141183460469231731687303715884105727|-1"),
                        number("double", "1|NaN|Infinity|-Infinity"),
                        moment("timestamp_s", SECONDS + "|9999-12-31T23:59:59"),
                        moment("timestamp_ms", "2024-01-01T00:00:00|2024-01-01T00:00:00.001|infinity"),
                        moment("timestamp_ns", SECONDS + "|2024-03-31T03:30:00.000000001"),
                        other("timetz", "10:00:00+01|09:00:00+00"),
                        other("interval", "1 month|30 days|720 hours"),
                        other("json", "1|[1]|[1.0]|\"1\""),
                        other("enum('a', '1')", "a|1"),
                        other("varchar[]", "[a]|[1]|[01]|[]"),
                        other("decimal(4,1)[]", "[1]|[1.1]"),
                        other("int[]", "[1]|[NULL]"),
                        other("struct(a double)", "{a: 1}|{a: 1.25}"),
                        other("struct(a int)", "{a: 1}|{a: NULL}"));
            case POSTGRESQL ->
                Stream.of(
                        number("numeric", "1|1.001|99.999|1e40|1e-400|1e400|NaN|Infinity"),
                        number("float8", "1|NaN|Infinity|-Infinity"),
                        number("money", "1|1.01|92233720368547758.07"),
                        moment("timestamp(0)", SECONDS + "|infinity|0044-03-15 00:00:00 BC"),
                        moment("timestamptz(0)", "2024-01-01 00:00:00+00|2024-01-01 00:00:01+00|-infinity"),
                        of(Family.TIME, "time(0)", "10:00:00|24:00:00"),
                        other("timetz", "10:00:00+01|09:00:00+00"),
                        other("interval", "1 month|30 days|720 hours"),
                        other("json", "1|[1]|[ 1]"),
                        other("jsonb", "1|[1]|[1.0]"),
                        other("bit(3)", "001|100"),
                        other("name", "a|1"),
                        other("text[]", "{abc}|{abcdef}|{1}|{01}"),
                        other("varchar(3)[]", "{abc}|{}"),
                        other("int[]", "{1}|{NULL}"));
            case SQLSERVER ->
                Stream.of(
                        number("tinyint", "1|255"),
                        number("smallmoney", "1|1.0001|214748.3647"),
                        number("money", "1|1.0001|922337203685477.5807"),
                        moment("smalldatetime", "2024-01-01T00:00:00|2024-01-01T00:01:00|2079-06-06T00:00:00"),
                        moment(
                                "datetime",
                                "2024-01-01T00:00:00|2024-01-01T00:00:00.003|2024-01-01T00:00:00.007|1753-01-01T00:00:00"),
                        moment("datetime2(0)", SECONDS),
                        of(Family.TIME, "time(0)", "10:00:00|23:59:59"),
                        of(Family.TEXT, "nvarchar(3)", "1|東|西"),
                        of(Family.BYTES, "varbinary(2)", "01|0101"),
                        other("xml", "<a>x</a>|<a>X</a>"));
        };
    }
}
