package io.dlproxy.rewriter.dialect.postgres;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.load.Script;
import io.dlproxy.rewriter.load.Step;
import io.dlproxy.rewriter.print.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

record PostgresExports(Syntax syntax) implements Exports {
    private static final Map<String, String> OPTIONS = Map.of(
            "force", "boolean DEFAULT false", "at", "timestamp DEFAULT NULL", "audit_trail_id", "bigint DEFAULT -1");

    /** A procedure is one statement, so an error undoes all of it. A check inside a query fails as a cast. */
    private static final String BODY = """

        #variable_conflict use_column
        DECLARE dlproxy_row record;
        BEGIN
        IF current_setting('transaction_isolation') IN ('repeatable read', 'serializable') THEN
          RAISE 'dlproxy: a load cannot run in a transaction that reads a snapshot. Use READ COMMITTED.';
        END IF;
        object := %s; new_rows := 0; changed_rows := 0; deleted_rows := 0;

        %s

        EXCEPTION WHEN invalid_text_representation THEN
          IF position('dlproxy: ' IN SQLERRM) = 0 THEN RAISE; END IF;
          RAISE data_exception USING MESSAGE = substring(SQLERRM FROM 'dlproxy: .*[.]');
        END
        """;

    @Override
    public String existing() {
        return """
            SELECT relname, obj_description(oid, 'pg_class') FROM pg_catalog.pg_class WHERE relnamespace = to_regnamespace('dlproxy')
            UNION ALL
            SELECT proname, obj_description(oid, 'pg_proc') FROM pg_catalog.pg_proc WHERE pronamespace = to_regnamespace('dlproxy')""";
    }

    @Override
    public String variable(String name, int position) {
        return name.equals("audit_trail_id") ? "CAST($" + position + " AS text)" : "$" + position;
    }

    @Override
    public List<String> view(Slot slot, String query, boolean asReader) {
        return replace("VIEW", slot, (asReader ? " WITH (security_invoker = true)" : "") + " AS " + query);
    }

    @Override
    public Optional<String> lacksViewsAsReader() {
        return Optional.of("SELECT 1 WHERE current_setting('server_version_num')::int < 150000");
    }

    @Override
    public List<String> function(Slot slot, List<Parameter> parameters, List<Column> columns, String query) {
        return replace(
                "FUNCTION",
                slot,
                parameters.stream()
                                .map(parameter -> syntax.quote(parameter.name()) + " "
                                        + parameter.type().declaration()
                                        + (parameter.optional() ? " DEFAULT NULL" : ""))
                                .collect(joining(", ", "(", ")"))
                        + columns.stream()
                                .map(column -> syntax.quote(column.name()) + " "
                                        + column.type().declaration())
                                .collect(joining(", ", "\nRETURNS TABLE (", ")"))
                        + "\nLANGUAGE sql STABLE AS " + dollarQuoted(query));
    }

    @Override
    public List<String> procedure(Slot slot, List<String> options, Script script) {
        String parameters = Stream.concat(
                        options.stream().map(option -> option + " " + OPTIONS.get(option)),
                        Stream.of("object text", "new_rows bigint", "changed_rows bigint", "deleted_rows bigint")
                                .map(result -> "INOUT " + result + " DEFAULT NULL"))
                .collect(joining(", ", "(", ")"));
        String steps = Stream.concat(script.steps().stream().map(PostgresExports::statement), script.cleanUp().stream())
                .collect(joining(";\n\n", "", ";"));
        return replace(
                "PROCEDURE",
                slot,
                parameters + "\nLANGUAGE plpgsql AS "
                        + dollarQuoted(BODY.formatted(syntax.literal(script.object()), steps)));
    }

    private static String statement(Step step) {
        if (step instanceof Step.Check || step instanceof Step.Count) {
            String action = step instanceof Step.Check
                    ? "RAISE data_exception USING MESSAGE = dlproxy_row.problem;"
                    : Stream.of("new_rows", "changed_rows", "deleted_rows")
                            .map("%1$s := %1$s + dlproxy_row.%1$s;"::formatted)
                            .collect(joining(" "));
            return "FOR dlproxy_row IN " + step.sql() + " LOOP\n  " + action + "\nEND LOOP";
        }
        return step.sql().replaceFirst("^SELECT ", "PERFORM ");
    }

    /** Replacing keeps the grants, but is refused when the columns change. */
    private List<String> replace(String kind, Slot slot, String rest) {
        String named = kind + " " + slot.name();
        return List.of(
                "DO "
                        + dollarQuoted(
                                "\nDECLARE definition text := " + dollarQuoted("CREATE OR REPLACE " + named + rest)
                                        + ";\nBEGIN\n  EXECUTE definition;\n"
                                        + "EXCEPTION WHEN invalid_table_definition OR invalid_function_definition THEN\n  DROP "
                                        + named + ";\n  EXECUTE definition;\nEND\n"),
                "COMMENT ON " + named + " IS " + syntax.literal(slot.mark()));
    }

    private static String dollarQuoted(String text) {
        String tag = "$q";
        while (text.contains(tag)) {
            tag += "q";
        }
        return tag + "$" + text + tag + "$";
    }
}
