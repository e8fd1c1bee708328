package io.dlproxy.rewriter.dialect.postgres;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.List;

/** The views that read some columns, however deep. PostgreSQL changes the type of no such column. */
record PostgresViews(Syntax syntax, Definitions definitions, TableName table, List<Column> columns) {
    /** One with more to it than is restored here stays, and the engine's own error then names it. */
    private static final String VIEWS = """
            WITH RECURSIVE reading (view, depth) AS (
              SELECT r.ev_class, 1
              FROM pg_catalog.pg_attribute a
              JOIN pg_catalog.pg_depend d ON d.refobjid = a.attrelid AND d.refobjsubid = a.attnum
              JOIN pg_catalog.pg_rewrite r ON r.oid = d.objid AND d.classid = 'pg_catalog.pg_rewrite'::regclass
              WHERE a.attrelid = to_regclass(%s) AND a.attname IN (%s)
              UNION
              SELECT r.ev_class, depth + 1
              FROM reading JOIN pg_catalog.pg_depend d ON d.refobjid = reading.view
              JOIN pg_catalog.pg_rewrite r ON r.oid = d.objid AND d.classid = 'pg_catalog.pg_rewrite'::regclass
              WHERE r.ev_class <> reading.view AND depth < 100),
            views AS (
              SELECT c.oid, relowner, relnamespace, relacl, reloptions,
                format('%%s.%%I', relnamespace::regnamespace, relname) AS name,
                (SELECT max(depth) FROM reading WHERE reading.view = c.oid) AS depth
              FROM pg_catalog.pg_class c
              WHERE c.oid IN (SELECT view FROM reading) AND relkind = 'v' AND NOT relhastriggers
                AND (SELECT count(*) FROM pg_catalog.pg_rewrite WHERE ev_class = c.oid) = 1
                AND NOT EXISTS (SELECT FROM pg_catalog.pg_attribute WHERE attrelid = c.oid AND (attacl IS NOT NULL OR atthasdef)))
            """;

    /** Default privileges would open a new view to logins that could not read the old one. */
    private static final String CREATE = """
            SELECT statement
            FROM views v, LATERAL (
              SELECT 1, format('CREATE VIEW %s%s AS%s', name, ' WITH (' || array_to_string(reloptions, ', ') || ')',
                rtrim(pg_get_viewdef(v.oid), ';'))
              UNION SELECT 2, format('REVOKE ALL ON %s FROM %s', name, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
              FROM pg_catalog.pg_default_acl, aclexplode(defaclacl)
              WHERE defaclobjtype = 'r' AND defaclnamespace IN (0, relnamespace) AND grantee <> defaclrole
                AND pg_get_userbyid(defaclrole) = current_user
              UNION SELECT 3, format('ALTER VIEW %s OWNER TO %s', name, relowner::regrole) WHERE pg_get_userbyid(relowner) <> current_user
              UNION SELECT 4, format('GRANT %s ON %s TO %s%s', privilege_type, name,
                CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)
              FROM aclexplode(relacl) WHERE grantee <> relowner
              UNION SELECT 5, format('COMMENT ON %s IS %L',
                coalesce('COLUMN ' || name || '.' || quote_ident(attname), 'VIEW ' || name), description)
              FROM pg_catalog.pg_description LEFT JOIN pg_catalog.pg_attribute ON attrelid = objoid AND attnum = objsubid
              WHERE objoid = v.oid AND classoid = 'pg_catalog.pg_class'::regclass) AS steps (step, statement)
            ORDER BY depth, name, step, statement""";

    List<String> drop() throws SQLException {
        return statements("SELECT 'DROP VIEW ' || name FROM views ORDER BY depth DESC, name");
    }

    /** With their options, owners, grants and comments. */
    List<String> create() throws SQLException {
        return statements(CREATE);
    }

    private List<String> statements(String query) throws SQLException {
        return columns.isEmpty()
                ? List.of()
                : definitions.texts(VIEWS.formatted(
                                syntax.literal(table.format(syntax::quote)),
                                columns.stream()
                                        .map(column -> syntax.literal(column.name()))
                                        .collect(joining(", ")))
                        + query);
    }
}
