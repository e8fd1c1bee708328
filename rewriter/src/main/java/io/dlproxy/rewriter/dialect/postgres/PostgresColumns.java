package io.dlproxy.rewriter.dialect.postgres;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Column.Filling;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table's columns and their types. */
final class PostgresColumns {
    /** The name that every enum has as a {@link ColumnType}. */
    static final String ENUM = "anyenum";

    /**
     * A domain counts as its base type. From PostgreSQL 18 on, a NOT NULL may be NOT VALID, and then guarantees
     * nothing.
     */
    private static final String COLUMNS = """
            SELECT a.attname, CASE WHEN t.typtype = 'e' THEN 'anyenum' ELSE t.typname END, format_type(t.oid, t.typmod), t.typmod,
                   (SELECT format('%%s.%%I', collnamespace::regnamespace, collname)
                    FROM pg_catalog.pg_collation WHERE oid = a.attcollation),
                   NOT a.attnotnull OR c.relkind = 'f' OR a.attnum = ANY (ARRAY(
                     SELECT conkey[1] FROM pg_catalog.pg_constraint WHERE conrelid = c.oid AND contype = 'n' AND NOT convalidated)),
                   a.attgenerated <> '',
                   a.attidentity <> '' OR coalesce(
                     (SELECT pg_get_expr(adbin, adrelid) LIKE 'nextval(%%'
                      FROM pg_catalog.pg_attrdef WHERE adrelid = c.oid AND adnum = a.attnum), false),
                   a.atthasdef
            FROM %s
            JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
            CROSS JOIN LATERAL (
              WITH RECURSIVE types AS (
                SELECT oid, typname, typtype, typbasetype, typtypmod, a.atttypmod AS typmod FROM pg_catalog.pg_type WHERE oid = a.atttypid
                UNION ALL
                SELECT b.*, d.typtypmod FROM types d, LATERAL (
                  SELECT oid, typname, typtype, typbasetype, typtypmod FROM pg_catalog.pg_type WHERE oid = d.typbasetype LIMIT 1) b)
              SELECT * FROM types WHERE typtype <> 'd' LIMIT 1) t
            ORDER BY a.attnum""".formatted(PostgresMetadata.TABLE);

    private PostgresColumns() {}

    static List<Column> read(PostgresMetadata metadata, TableName table) throws SQLException {
        return metadata.query(
                COLUMNS,
                row -> new Column(
                        row.text(1),
                        type(row.text(2), row.text(3), row.integer(4), row.textOrNull(5)),
                        row.flag(6),
                        Filling.of(row.flag(7), row.flag(8), row.flag(9))),
                table.schema(),
                table.name());
    }

    /** {@code modifier} is the typmod, in which PostgreSQL packs length, precision and scale, or -1. */
    private static ColumnType type(String name, String declaration, int modifier, @Nullable String collation) {
        Kind kind = switch (name) {
            case "bool" -> Kind.BOOLEAN;
            case "int2", "int4", "int8" -> Kind.INTEGER;
            case "numeric", "money" -> Kind.DECIMAL;
            case "float4", "float8" -> Kind.FLOAT;
            case "date" -> Kind.DATE;
            case "timestamp" -> Kind.TIMESTAMP;
            case "timestamptz" -> Kind.TIMESTAMP_TZ;
            case "time" -> Kind.TIME;
            case "text", "varchar", "bpchar", "citext" -> Kind.TEXT;
            case "bytea" -> Kind.BINARY;
            case "uuid" -> Kind.UUID;
            default -> Kind.OTHER;
        };
        int size = switch (name) {
            case "bool" -> 1;
            case "int2" -> 5;
            case "int4" -> 10;
            case "int8", "money" -> 19;
            case "float4" -> 24;
            case "float8" -> 53;
            case "numeric" -> modifier < 0 ? UNBOUNDED : (modifier - 4) >> 16;
            case "varchar", "bpchar" -> modifier < 0 ? UNBOUNDED : modifier - 4;
            default -> UNBOUNDED;
        };
        int scale = switch (name) {
            case "money" -> 2;
            case "numeric" -> modifier < 0 ? UNBOUNDED : (modifier - 4) << 21 >> 21;
            case "timestamp", "timestamptz", "time" -> modifier < 0 ? 6 : modifier;
            default -> 0;
        };
        return new ColumnType(kind, name, declaration, size, scale, collation);
    }
}
