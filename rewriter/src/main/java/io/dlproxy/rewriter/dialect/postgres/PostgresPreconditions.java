package io.dlproxy.rewriter.dialect.postgres;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Refusal;
import io.dlproxy.rewriter.dialect.Preconditions;
import io.dlproxy.rewriter.print.Syntax;
import java.util.ArrayList;
import java.util.List;

/** Row security, foreign keys with a delete action, and inheritance. */
record PostgresPreconditions(Syntax syntax) implements Preconditions {
    static final String HIDDEN_ROWS =
            "row security may hide rows of %s from this load, which would take them for absent."
                    + " Load as a role that has BYPASSRLS, or that a policy USING (true) applies to.";

    /** The relations that the view {@code v} reads. */
    private static final String BEHIND_VIEW = """
            pg_catalog.pg_rewrite v JOIN pg_catalog.pg_depend d
                ON d.classid = 'pg_rewrite'::regclass AND d.objid = v.oid AND d.refclassid = 'pg_class'::regclass
               AND d.refobjid <> v.ev_class AND v.ev_type = '1'""";

    /** A view reads as its owner, unless it has security_invoker. */
    private static final String THROUGH_VIEWS = """

              UNION
              SELECT d.refobjid, r.command, CASE WHEN (SELECT option_value::boolean FROM pg_options_to_table(c.reloptions)
                       WHERE option_name = 'security_invoker') THEN current_user ELSE pg_get_userbyid(c.relowner) END
              FROM reached r JOIN pg_catalog.pg_class c ON c.oid = r.oid AND c.relkind = 'v'
              JOIN (%s) ON v.ev_class = r.oid""".formatted(BEHIND_VIEW);

    /**
     * A secured table passes if a permissive policy admits all rows and no restrictive one can hide any. Such a table
     * can be read only with row_security on, so the query turns that on if there is one.
     */
    private static final String ROW_SECURITY = """
            WITH RECURSIVE reached (oid, command, reader) AS (
              SELECT oid, command, current_user FROM (VALUES %s) AS used (oid, command)%s)
            SELECT problem FROM (
              SELECT min(format(%s, c.relnamespace::regnamespace || '.' || c.relname)) FILTER (WHERE r.command <> 'a' AND (
                       SELECT bool_or(polpermissive AND whole) AND bool_and(polpermissive OR whole IS NOT FALSE)
                       FROM (SELECT polpermissive, pg_get_expr(polqual, polrelid) = 'true' AS whole FROM pg_catalog.pg_policy
                             WHERE polrelid = c.oid AND polcmd::text IN ('*', r.command) AND EXISTS (
                               SELECT FROM unnest(polroles) AS granted
                               WHERE CASE WHEN granted = 0 THEN true ELSE pg_has_role(r.reader, granted, 'USAGE') END)) AS policies
                       ) IS NOT TRUE) AS problem,
                     set_config('row_security', CASE WHEN count(*) > 0 THEN 'on' ELSE 'off' END, true)
              FROM reached r JOIN pg_catalog.pg_class c ON c.oid = r.oid AND c.relrowsecurity
              WHERE (c.relforcerowsecurity OR NOT pg_has_role(r.reader, c.relowner, 'USAGE'))
                AND NOT (SELECT rolsuper OR rolbypassrls FROM pg_catalog.pg_roles WHERE rolname = r.reader)
              OFFSET 0) AS secured
            WHERE problem IS NOT NULL""";

    /** A partition has its parent's columns, but a child table may have more. From 18 on, a key may be NOT ENFORCED. */
    private static final String DELETE_EFFECTS = """
            WITH RECURSIVE reached (oid) AS (
              VALUES %s
              UNION
              SELECT next FROM reached r, LATERAL (
                SELECT d.refobjid FROM %s WHERE v.ev_class = r.oid
                UNION ALL SELECT relid FROM pg_partition_tree(r.oid)) AS below (next))
            SELECT format(message, own::regclass, (SELECT relnamespace::regnamespace || '.' || relname
                                                   FROM pg_catalog.pg_class WHERE oid = other)) AS problem
            FROM (SELECT confrelid, conrelid, %s FROM pg_catalog.pg_constraint k
                  WHERE confdeltype IN ('c', 'n', 'd') AND to_jsonb(k) ->> 'conenforced' IS DISTINCT FROM 'false'
                  UNION ALL
                  SELECT inhparent, inhrelid, %s FROM pg_catalog.pg_inherits
                  WHERE (SELECT relkind FROM pg_catalog.pg_class WHERE oid = inhparent) <> 'p') AS effects (own, other, message)
            WHERE own = ANY (ARRAY(SELECT oid FROM reached))
            ORDER BY other LIMIT 1""";

    @Override
    public List<String> queries(List<Use> uses) {
        List<String> queries = new ArrayList<>();
        queries.add(ROW_SECURITY.formatted(
                uses.stream()
                        .flatMap(use ->
                                commands(use.access()).stream().map(command -> "(" + oid(use) + ", '" + command + "')"))
                        .collect(joining(", ")),
                uses.stream().anyMatch(use -> use.table().isView()) ? THROUGH_VIEWS : "",
                message(HIDDEN_ROWS)));
        String deleted = uses.stream()
                .filter(use -> use.access() == Access.DELETE)
                .map(use -> "(" + oid(use) + ")")
                .collect(joining(", "));
        if (!deleted.isEmpty()) {
            queries.add(DELETE_EFFECTS.formatted(
                    deleted,
                    BEHIND_VIEW,
                    message(DELETE_ACTION),
                    message("deleting from %s would also delete from %s, which inherits from it, and nothing would"
                            + " keep that table's own columns. End the inheritance, or name each table by itself.")));
        }
        return queries;
    }

    /** As pg_policy.polcmd spells them. */
    private static List<String> commands(Access access) {
        return switch (access) {
            case NONE -> List.of("a");
            case READ -> List.of("r");
            case UPDATE -> List.of("r", "w");
            case DELETE -> List.of("r", "d");
        };
    }

    private String oid(Use use) {
        return syntax.literal(use.table().name().format(syntax::quote)) + "::regclass::oid";
    }

    private String message(String text) {
        return syntax.literal(Refusal.PREFIX + text);
    }
}
