package io.dlproxy.tck.harness;

import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.duckdb.DuckDb;
import io.dlproxy.rewriter.dialect.postgres.Postgres;
import io.dlproxy.rewriter.dialect.sqlserver.SqlServer;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** The engines, and how each spells the types that the tests name as {@code #type}. */
public enum Engine {
    DUCKDB(
            "timestamp",
            "varchar",
            "varchar COLLATE nocase.noaccent",
            "varchar",
            "boolean",
            "blob",
            "blob",
            "uuid",
            "timestamptz"),
    POSTGRESQL(
            "timestamp",
            "varchar(100)",
            "varchar(100) COLLATE public.loose",
            "text",
            "boolean",
            "bytea",
            "bytea",
            "uuid",
            "timestamptz"),
    SQLSERVER(
            "datetime2",
            "nvarchar(100)",
            "nvarchar(100) COLLATE Latin1_General_CI_AI",
            "nvarchar(max)",
            "bit",
            "varbinary(max)",
            "binary(16)",
            "uniqueidentifier",
            "datetimeoffset");

    /** {@code #loose} is text that ignores case and accents. */
    private static final List<String> TYPES =
            List.of("#ts", "#text", "#loose", "#long", "#bool", "#bytes", "#hash", "#uuid", "#zoned");

    private final String spellings;

    Engine(String... spellings) {
        this.spellings = String.join(";", spellings);
    }

    public Dialect dialect() {
        return switch (this) {
            case DUCKDB -> new DuckDb();
            case POSTGRESQL -> new Postgres();
            case SQLSERVER -> new SqlServer();
        };
    }

    public String spell(String sql) {
        String spelled = sql;
        String[] names = spellings.split(";", -1);
        for (int i = 0; i < names.length; i++) {
            spelled = spelled.replaceAll(TYPES.get(i) + "\\b", names[i]);
        }
        return spelled;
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
