package io.dlproxy.tck.harness;

import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.duckdb.DuckDb;
import io.dlproxy.rewriter.dialect.postgres.Postgres;
import io.dlproxy.rewriter.dialect.sqlserver.SqlServer;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The engines: what each can do, and how it spells what the tests have in common. */
public enum Engine {
    DUCKDB,
    POSTGRESQL,
    SQLSERVER;

    /** The types that tests name as {@code #type}, with a column for each engine in their order. */
    private static final List<String[]> TYPES =
            """
            #ts      | timestamp                       | timestamp                         | datetime2
            #millis  | timestamp(3)                    | timestamp(3)                      | datetime
            #seconds | timestamp(0)                    | timestamp(0)                      | datetime2(0)
            #zoned   | timestamptz                     | timestamptz                       | datetimeoffset
            #text    | varchar                         | varchar(100)                      | nvarchar(100)
            #loose   | varchar COLLATE nocase.noaccent | varchar(100) COLLATE public.loose | nvarchar(100) COLLATE Latin1_General_CI_AI
            #cased   | varchar(9)                      | varchar(9)                        | nvarchar(9) COLLATE Latin1_General_CS_AS
            #long    | varchar                         | text                              | nvarchar(max)
            #bool    | boolean                         | boolean                           | bit
            #money   | decimal(19,4)                   | decimal(19,4)                     | money
            #bytes   | blob                            | bytea                             | varbinary(max)
            #hash    | blob                            | bytea                             | binary(16)
            #uuid    | uuid                            | uuid                              | uniqueidentifier
            """.lines().map(line -> line.split(" *\\| ", -1)).toList();

    public boolean has(Capability capability) {
        return capabilities().contains(capability);
    }

    private Set<Capability> capabilities() {
        return switch (this) {
            case DUCKDB ->
                EnumSet.of(
                        Capability.COMMENT_ON,
                        Capability.CREATE_TABLE_AS,
                        Capability.CROSS_DATABASE_READS,
                        Capability.DATABASE_AS_QUALIFIER,
                        Capability.EXPLICIT_RECURSION,
                        Capability.INTERVALS,
                        Capability.KEYWORDS_AS_ALIASES,
                        Capability.NESTED_TYPES,
                        Capability.SEARCH_PATH,
                        Capability.SESSION_TIME_ZONE,
                        Capability.SNAPSHOT_WRITES,
                        Capability.TABLE_SHORTHAND,
                        Capability.TEMPORARY_SCHEMA,
                        Capability.TRY_CAST);
            case POSTGRESQL ->
                EnumSet.of(
                        Capability.CASCADING_DELETES,
                        Capability.CASE_SENSITIVE_NAMES,
                        Capability.COMMENT_ON,
                        Capability.CREATE_TABLE_AS,
                        Capability.DEFERRED_CONSTRAINTS,
                        Capability.DROP_CONSTRAINT,
                        Capability.EXPLICIT_RECURSION,
                        Capability.INDEX_SEEKS,
                        Capability.INTERVALS,
                        Capability.JDBC_ESCAPES,
                        Capability.KEYWORDS_AS_ALIASES,
                        Capability.LOCK_WAITS,
                        Capability.LOGINS,
                        Capability.MAX_ROWS,
                        Capability.NESTED_TYPES,
                        Capability.NETWORK,
                        Capability.SEARCH_PATH,
                        Capability.SELECT_INTO,
                        Capability.SESSION_TIME_ZONE,
                        Capability.STORED_PROCEDURES,
                        Capability.TABLE_SHORTHAND,
                        Capability.TEMPORARY_SCHEMA,
                        Capability.TEXT_LENGTH,
                        Capability.TRIGGERS,
                        Capability.UPDATABLE_VIEWS);
            case SQLSERVER ->
                EnumSet.of(
                        Capability.CASCADING_DELETES,
                        Capability.CASE_SENSITIVE_NAMES,
                        Capability.CROSS_DATABASE_READS,
                        Capability.CROSS_DATABASE_WRITES,
                        Capability.DROP_CONSTRAINT,
                        Capability.INDEX_SEEKS,
                        Capability.JDBC_ESCAPES,
                        Capability.LOCK_WAITS,
                        Capability.LOGINS,
                        Capability.MAX_ROWS,
                        Capability.NETWORK,
                        Capability.SELECT_INTO,
                        Capability.STORED_OFFSETS,
                        Capability.STORED_PROCEDURES,
                        Capability.TEXT_LENGTH,
                        Capability.TRIGGERS,
                        Capability.TRY_CAST,
                        Capability.UPDATABLE_CTES,
                        Capability.UPDATABLE_VIEWS,
                        Capability.WINDOWS_TIME_ZONES);
        };
    }

    public Dialect dialect() {
        return switch (this) {
            case DUCKDB -> new DuckDb();
            case POSTGRESQL -> new Postgres();
            case SQLSERVER -> new SqlServer();
        };
    }

    /** The SQL with this engine's types. {@code #loose} is text that ignores case and accents, and {@code #cased} does not. */
    @SuppressWarnings("EnumOrdinal")
    public String spell(String sql) {
        String spelled = sql;
        for (String[] type : TYPES) {
            spelled = spelled.replaceAll(type[0] + "\\b", type[ordinal() + 1]);
        }
        return spelled;
    }

    /** The call of an exported procedure. The options are written as for CALL. */
    public String callExported(String procedure, String options) {
        return this == SQLSERVER
                ? "EXEC dlproxy." + procedure + " "
                        + options.replaceAll("(\\w+) =>", "@$1 =").replace("true", "1")
                : "CALL dlproxy." + procedure + "(" + options + ")";
    }

    /** The name by which {@code clock:} knows Europe/Amsterdam or Asia/Tokyo. */
    public String zone(String ianaName) {
        return has(Capability.WINDOWS_TIME_ZONES)
                ? Map.of("Europe/Amsterdam", "W. Europe Standard Time", "Asia/Tokyo", "Tokyo Standard Time")
                        .get(ianaName)
                : ianaName;
    }

    String literal(Object value) {
        if (value == null || value instanceof Number) {
            return String.valueOf(value).toUpperCase(Locale.ROOT);
        }
        if (value instanceof byte[] bytes) {
            String hex = HexFormat.of().formatHex(bytes);
            return this == SQLSERVER
                    ? "0x" + hex
                    : this == DUCKDB ? "unhex('" + hex + "')" : "decode('" + hex + "', 'hex')";
        }
        String text = value instanceof LocalDateTime moment
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment)
                : value.toString();
        return (this == SQLSERVER && text.chars().anyMatch(c -> c > 127) ? "N'" : "'") + text.replace("'", "''") + "'";
    }

    public String quote(String name) {
        return this == SQLSERVER ? "[" + name.replace("]", "]]") + "]" : '"' + name.replace("\"", "\"\"") + '"';
    }
}
