package io.dlproxy.rewriter.dialect;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * SQL that fails unless tables are still as a plan found them. It goes into the plans that the driver cannot check
 * just before they run: those that are stored, and those that follow another statement in a text or a batch.
 *
 * <pre>
 * SELECT * FROM (plan) WHERE check = 0
 * SELECT … FROM (SELECT check) WHERE check &lt;&gt; 0 UNION ALL SELECT * FROM (plan)    -- fails though the plan finds no row
 * </pre>
 */
public final class TableGuard {
    private final Fingerprints engine;
    private final Errors errors;
    private final Syntax syntax;
    private final Definitions definitions;
    private final boolean strict;
    private final String since;

    /** The message for each condition under which the plan is stale. */
    private final Map<String, String> failures = new LinkedHashMap<>();

    /** The text before and after a query in parentheses, which together are such a query again. */
    public record Wrapping(String before, String after) {
        public static final Wrapping NONE = new Wrapping("", "");
    }

    /**
     * @param strict whether a new column, too, makes the plan stale, and so even a result without rows
     * @param since completes "… has changed since" with the moment and the mend
     */
    public TableGuard(Dialect dialect, Definitions definitions, boolean strict, String since) {
        this.engine = dialect.fingerprints();
        this.errors = dialect.scalars().errors();
        this.syntax = dialect.syntax();
        this.definitions = definitions;
        this.strict = strict;
        this.since = since;
    }

    /** Expects the table to keep its columns, their types and its constraints, and perhaps to stay without row security. */
    public void expect(TableName table, boolean noRowSecurity) throws SQLException {
        List<String> facts = facts(table).stream()
                .filter(fact -> !fact.equals(Fingerprints.ROW_SECURITY_ON)
                        && (noRowSecurity || !fact.equals(Fingerprints.ROW_SECURITY_OFF)))
                .toList();
        if (facts.isEmpty()) {
            return;
        }
        String score =
                "CASE WHEN fact IN (" + facts.stream().map(syntax::literal).collect(joining(", ")) + ") THEN 1"
                        + (strict ? " WHEN fact LIKE " + syntax.literal(Fingerprints.COLUMN + "%") + " THEN -1" : "")
                        + " ELSE 0 END";
        Optional<String> visible = engine.visible(table);
        if (strict && visible.isPresent()) {
            failures.put(
                    "NOT (" + visible.get() + ")",
                    ErrorCode.STALE_PLAN.raised(
                            "the table " + table + " has changed since " + since
                                    + " Or else this login cannot see its definition: grant it VIEW DEFINITION on that table."));
        }
        failWhen(
                visible.map(condition -> condition + " AND ").orElse("") + "(SELECT COALESCE(SUM(" + score
                        + "), 0)\nFROM (SELECT found.fact FROM (" + engine.facts(table)
                        + ") AS found GROUP BY found.fact) AS facts) <> " + facts.size(),
                "the table " + table);
    }

    private List<String> facts(TableName table) throws SQLException {
        return definitions.texts(engine.query(engine.facts(table))).stream()
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }

    /** Expects the name to go on meaning what it means now. */
    public void expectScope(TableName name) throws SQLException {
        String scope = engine.scope(name);
        for (String now : definitions.texts("SELECT " + scope)) {
            failWhen(scope + " <> " + syntax.literal(now), "the meaning of the name " + name);
        }
    }

    private void failWhen(String condition, String subject) {
        failures.put(condition, ErrorCode.STALE_PLAN.raised(subject + " has changed since " + since));
    }

    /** What guards a query with these columns. */
    public Wrapping around(List<Column> columns) {
        if (failures.isEmpty()) {
            return Wrapping.NONE;
        }
        String check = failures.entrySet().stream()
                .map(failure -> errors.raiseIf(failure.getKey(), syntax.literal(failure.getValue())))
                .collect(joining("\n+ "));
        List<String> opaque = new ArrayList<>();
        for (Column column : strict ? columns : List.<Column>of()) {
            engine.opaque("NULLIF(failed, 0)", column.type())
                    .ifPresent(value -> opaque.add(value + " AS " + syntax.quote(column.name())));
        }
        // A filter may never be tested if there is no row, and a branch of constants is pruned by the caller's filters.
        return opaque.isEmpty()
                ? new Wrapping("(SELECT * FROM ", " AS guarded\nWHERE " + check + " = 0)")
                : new Wrapping(
                        "(SELECT " + String.join(", ", opaque) + "\nFROM (SELECT " + check
                                + " AS failed) AS guard WHERE failed <> 0\nUNION ALL SELECT * FROM ",
                        " AS guarded)");
    }

    /** A query that gives the message as {@code problem}, or else no row. */
    public Optional<String> problem() {
        return failures.entrySet().stream()
                .map(failure ->
                        "SELECT " + syntax.literal(failure.getValue()) + " AS problem WHERE " + failure.getKey())
                .reduce((first, second) -> first + "\nUNION ALL " + second);
    }
}
