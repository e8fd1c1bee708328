package io.dlproxy.rewriter.dialect.postgres;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Preconditions;
import io.dlproxy.rewriter.print.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Row security, foreign keys with a delete action, inheritance, rules and triggers. */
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

    /** With row_security on, nothing tells whether a view's function reads a table with a policy. */
    private static final String BEHIND_FUNCTION = """
            (SELECT min(format(%s, v.ev_class::regclass)) FROM pg_catalog.pg_rewrite v
                JOIN pg_catalog.pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = v.oid AND d.refclassid = 'pg_proc'::regclass
                JOIN pg_catalog.pg_proc f ON f.oid = d.refobjid AND f.provolatile <> 'i' AND f.probin IS NULL
                WHERE v.ev_class IN (SELECT oid FROM reached))""";

    /**
     * A secured table passes if a permissive policy admits all rows and no restrictive one can hide any. Such a table
     * can be read only with row_security on, so the query turns that on if there is one.
     */
    private static final String ROW_SECURITY = """
            WITH RECURSIVE reached (oid, command, reader) AS (
              SELECT oid, command, current_user FROM (VALUES %s) AS used (oid, command)%s)
            SELECT problem FROM (
              SELECT coalesce(min(format(%s, c.relnamespace::regnamespace || '.' || c.relname)) FILTER (WHERE r.command <> 'a' AND (
                       SELECT bool_or(polpermissive AND whole) AND bool_and(polpermissive OR whole IS NOT FALSE)
                       FROM (SELECT polpermissive, pg_get_expr(polqual, polrelid) = 'true' AS whole FROM pg_catalog.pg_policy
                             WHERE polrelid = c.oid AND polcmd::text IN ('*', r.command) AND EXISTS (
                               SELECT FROM unnest(polroles) AS granted
                               WHERE CASE WHEN granted = 0 THEN true ELSE pg_has_role(r.reader, granted, 'USAGE') END)) AS policies
                       ) IS NOT TRUE), CASE WHEN count(*) > 0 THEN %s END) AS problem,
                     set_config('row_security', CASE WHEN count(*) > 0 THEN 'on' ELSE 'off' END, true)
              FROM reached r JOIN pg_catalog.pg_class c ON c.oid = r.oid AND c.relrowsecurity
              WHERE (c.relforcerowsecurity OR NOT pg_has_role(r.reader, c.relowner, 'USAGE'))
                AND NOT (SELECT rolsuper OR rolbypassrls FROM pg_catalog.pg_roles WHERE rolname = r.reader)
              OFFSET 0) AS secured
            WHERE problem IS NOT NULL""";

    /** The given relations, their partitions, and all that lies behind those of them that are views. */
    private static final String REACHED = """
            WITH RECURSIVE reached (oid) AS (
              VALUES %%s
              UNION
              SELECT next FROM reached r, LATERAL (
                SELECT d.refobjid FROM %s WHERE v.ev_class = r.oid
                UNION ALL SELECT relid FROM pg_partition_tree(r.oid)) AS below (next))
            """.formatted(BEHIND_VIEW);

    private static final String QUALIFIED =
            "(SELECT relnamespace::regnamespace || '.' || relname FROM pg_catalog.pg_class WHERE oid = %s)";

    /** A partition has its parent's columns, but a child table may have more. From 18 on, a key may be NOT ENFORCED. */
    private static final String DELETE_EFFECTS = """
            SELECT format(message, own::regclass, other) AS problem
            FROM (SELECT confrelid, %s, %s FROM pg_catalog.pg_constraint k
                  WHERE confdeltype IN ('c', 'n', 'd') AND to_jsonb(k) ->> 'conenforced' IS DISTINCT FROM 'false'
                  UNION ALL
                  SELECT inhparent, %s, %s FROM pg_catalog.pg_inherits
                  WHERE (SELECT relkind FROM pg_catalog.pg_class WHERE oid = inhparent) <> 'p'
                  UNION ALL
                  SELECT ev_class, 'the rule ' || rulename, %s FROM pg_catalog.pg_rewrite
                  WHERE ev_type = '4' AND ev_enabled IN ('O', 'A')) AS effects (own, other, message)
            WHERE own = ANY (ARRAY(SELECT oid FROM reached))
            ORDER BY other LIMIT 1""";

    /** The bits of tgtype are 2 for BEFORE, 4 for INSERT, 8 for DELETE and 64 for INSTEAD OF. */
    private static final String TRIGGERS =
            "pg_catalog.pg_trigger WHERE tgrelid = ANY (ARRAY(SELECT oid FROM reached)) AND NOT tgisinternal AND tgenabled <> 'D'";

    private static final String MOVE_THROUGH_VIEW = """
            SELECT format(%s, tgrelid::regclass, 'the trigger ' || tgname) AS problem FROM %s AND tgtype & 72 = 72
            UNION ALL
            SELECT format(%s, attrelid::regclass, attname) FROM pg_catalog.pg_attribute
            WHERE attrelid = ANY (ARRAY(SELECT oid FROM reached)) AND attnum > 0 AND NOT attisdropped
              AND attgenerated = '' AND attname NOT IN (%s)
            LIMIT 1""";

    private static final String DISCARDS_INSERTS = """
            SELECT 1 AS one FROM %s AND tgtype & 4 > 0 AND tgtype & 66 > 0
            UNION ALL
            SELECT 1 FROM pg_catalog.pg_rewrite WHERE ev_class = ANY (ARRAY(SELECT oid FROM reached)) AND ev_type = '3'""".formatted(TRIGGERS);

    /** How many rows this transaction has deleted from each other table, if a delete fires any trigger. */
    private static final String DELETED_ELSEWHERE = """
            SELECT oid, pg_stat_get_xact_tuples_deleted(oid) AS deleted FROM pg_catalog.pg_class
            WHERE EXISTS (SELECT FROM %s AND tgtype & 8 > 0) AND relkind = 'r' AND relpersistence <> 't'
              AND relnamespace <> 'pg_catalog'::regnamespace AND oid NOT IN (SELECT oid FROM reached)""".formatted(TRIGGERS);

    @Override
    public List<String> queries(List<Use> uses) {
        boolean views = uses.stream().anyMatch(use -> use.table().isView());
        List<String> queries = new ArrayList<>();
        queries.add(ROW_SECURITY.formatted(
                uses.stream()
                        .flatMap(use -> commands(use.access()).stream()
                                .map(command -> "(" + oid(use.table()) + ", '" + command + "')"))
                        .collect(joining(", ")),
                views ? THROUGH_VIEWS : "",
                message(HIDDEN_ROWS),
                views ? BEHIND_FUNCTION.formatted(message(HIDDEN_ROWS)) : "NULL"));
        for (Use use : uses) {
            if (use.access().deletes()) {
                queries.add(deleteEffects(use.table()));
            }
            if (use.access() == Access.MOVE && use.table().isView()) {
                queries.add(reached(use.table())
                        + MOVE_THROUGH_VIEW.formatted(
                                message(REPLACED_DELETE),
                                TRIGGERS,
                                message(HIDDEN_COLUMN),
                                use.columns().stream()
                                        .map(column -> syntax.literal(column.name()))
                                        .collect(joining(", "))));
            }
        }
        return queries;
    }

    private String deleteEffects(Table table) {
        return reached(table)
                + DELETE_EFFECTS.formatted(
                        QUALIFIED.formatted("conrelid"),
                        message(DELETE_ACTION),
                        QUALIFIED.formatted("inhrelid"),
                        message("deleting from %s would also delete from %s, which inherits from it, and nothing would"
                                + " keep that table's own columns. End the inheritance, or name each table by itself."),
                        message(REPLACED_DELETE));
    }

    @Override
    public Optional<String> discardsInserts(Table table) {
        return Optional.of(reached(table) + DISCARDS_INSERTS);
    }

    /** The counts from before the delete wait in a setting of our own. */
    @Override
    public Optional<Watch> triggeredDeletes(Table table) {
        String counts = "\nFROM (" + reached(table) + DELETED_ELSEWHERE + ") AS counts";
        String problem = message("deleting from %s made a trigger delete rows of %s, and nothing would keep them."
                + " Disable the trigger, or archive that table first.");
        return Optional.of(
                new Watch(
                        "SELECT set_config('dlproxy.deleted', jsonb_object_agg(oid::text, deleted)::text, true)"
                                + counts + " WHERE deleted > 0",
                        "SELECT format(" + problem + ", " + oid(table) + "::regclass, "
                                + QUALIFIED.formatted("counts.oid")
                                + ") AS problem" + counts
                                + "\nWHERE deleted > coalesce((nullif(current_setting('dlproxy.deleted'), '')::jsonb ->> oid::text)::bigint, 0)"));
    }

    /** A load that creates the table asks before it exists. */
    private String reached(Table table) {
        return REACHED.formatted("(to_regclass(" + syntax.literal(table.name().format(syntax::quote)) + ")::oid)");
    }

    /** As pg_policy.polcmd spells them. */
    private static List<String> commands(Access access) {
        return switch (access) {
            case NONE -> List.of("a");
            case READ -> List.of("r");
            case UPDATE -> List.of("r", "w");
            case DELETE, MOVE -> List.of("r", "d");
        };
    }

    private String oid(Table table) {
        return syntax.literal(table.name().format(syntax::quote)) + "::regclass::oid";
    }

    private String message(String text) {
        return syntax.literal(ErrorCode.UNSAFE_TABLE.raised(text));
    }
}
