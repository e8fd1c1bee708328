package io.dlproxy.rewriter.dialect.postgres;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Column.Filling;
import io.dlproxy.catalog.table.ColumnType;
import java.sql.SQLException;
import java.util.List;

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
                        PostgresTypes.of(row.text(2), row.text(3), row.integer(4), row.textOrNull(5)),
                        row.flag(6),
                        Filling.of(row.flag(7), row.flag(8), row.flag(9))),
                table.schema(),
                table.name());
    }
}
