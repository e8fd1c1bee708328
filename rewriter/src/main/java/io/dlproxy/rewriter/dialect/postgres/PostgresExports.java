package io.dlproxy.rewriter.dialect.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import io.dlproxy.rewriter.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

record PostgresExports(Syntax syntax) implements Exports {
    /**
     * An error undoes all of the inner block. A check inside a query fails as a cast. The log's row for a failure outlives
     * the error only if it is committed, which a procedure may do only outside a transaction block and any caller's handler.
     * Nothing tells that but the wording of a refused COMMIT, here compared with that of one under EXECUTE, which never may.
     */
    private static final String BODY = """

        #variable_conflict use_column
        DECLARE dlproxy_row record; dlproxy_started timestamp := clock_timestamp() AT TIME ZONE 'UTC';
          dlproxy_state text; dlproxy_message text; dlproxy_detail text; dlproxy_refusal text; dlproxy_may_commit boolean;
        BEGIN
        BEGIN
        IF current_setting('transaction_isolation') IN ('repeatable read', 'serializable') THEN
          RAISE 'dlproxy: a load cannot run in a transaction that reads a snapshot. Use READ COMMITTED. Error code 71001.';
        END IF;
        object := %s; new_rows := 0; changed_rows := 0; deleted_rows := 0;

        %s

        RETURN;
        EXCEPTION WHEN OTHERS THEN
          GET STACKED DIAGNOSTICS dlproxy_state = RETURNED_SQLSTATE, dlproxy_message = MESSAGE_TEXT, dlproxy_detail = PG_EXCEPTION_DETAIL;
          IF dlproxy_state = '22P02' AND position('dlproxy: ' IN dlproxy_message) > 0 THEN
            dlproxy_state := '22000'; dlproxy_message := substring(dlproxy_message FROM 'dlproxy: .*[.]');
          END IF;
        END;
        BEGIN EXECUTE 'DO ''BEGIN COMMIT; END'''; EXCEPTION WHEN invalid_transaction_termination THEN dlproxy_refusal := SQLERRM; END;
        BEGIN COMMIT; EXCEPTION WHEN invalid_transaction_termination THEN dlproxy_may_commit := SQLERRM <> dlproxy_refusal; END;
        IF dlproxy_may_commit THEN
          ROLLBACK;
          BEGIN
        %s;
          EXCEPTION WHEN OTHERS THEN NULL; -- the load's own error matters more
          END;
          COMMIT;
        END IF;
        IF dlproxy_detail = '' THEN RAISE USING ERRCODE = dlproxy_state, MESSAGE = dlproxy_message; END IF;
        RAISE USING ERRCODE = dlproxy_state, MESSAGE = dlproxy_message, DETAIL = dlproxy_detail;
        END
        """;

    /**
     * No implicit cast takes now() to a timestamp, so a function of two moments gets overloads. It needs them for every
     * pair of types: PostgreSQL would otherwise take a date or a literal for a timestamptz, in the session's zone.
     */
    private static final String OVERLOADS = """

        DECLARE pair record; signature text; definition text;
        BEGIN
        FOR pair IN SELECT * FROM %1$s AS a (a_type, a_value),
        %2$s AS b (b_type, b_value)
        WHERE (a_type, b_type) <> ('timestamp', 'timestamp') LOOP
          signature := format('FUNCTION %%s(%%s, %%s)', %3$s, pair.a_type, pair.b_type);
          definition := format('CREATE OR REPLACE FUNCTION %%s(%%s %%s, %%s %%s)', %3$s, %4$s, pair.a_type, %5$s,
              CASE pair.b_type WHEN 'timestamp' THEN 'timestamp DEFAULT NULL' ELSE pair.b_type END) || %6$s
            || quote_literal(format('SELECT found.* FROM (SELECT %%s, %%s) AS given (a, b), %%s(given.a, given.b) AS found',
              pair.a_value, pair.b_value, %3$s));
          BEGIN
            EXECUTE definition;
          EXCEPTION WHEN invalid_function_definition THEN
            EXECUTE 'DROP ' || signature;
            EXECUTE definition;
          END;
          EXECUTE format('COMMENT ON %%s IS %%L', signature, %7$s);
        END LOOP;
        END
        """;

    /** {@code IF EXISTS} would send a notice. */
    private static final String DROP_OVERLOAD =
            "BEGIN IF to_regprocedure(%1$s) IS NOT NULL THEN EXECUTE 'DROP PROCEDURE ' || %1$s; END IF; END";

    @Override
    public String existing() {
        return """
            SELECT relname, obj_description(oid, 'pg_class') FROM pg_catalog.pg_class WHERE relnamespace = to_regnamespace('dlproxy')
            UNION ALL
            SELECT proname, obj_description(oid, 'pg_proc') FROM pg_catalog.pg_proc WHERE pronamespace = to_regnamespace('dlproxy')""";
    }

    @Override
    public String variable(String name, int position) {
        return "$" + position;
    }

    @Override
    public List<String> view(Slot slot, String query, boolean asReader) {
        return replace("VIEW", slot, "", (asReader ? " WITH (security_invoker = true)" : "") + " AS " + query);
    }

    @Override
    public Optional<String> lacksViewsAsReader() {
        return Optional.of("SELECT 1 WHERE current_setting('server_version_num')::int < 150000");
    }

    @Override
    public List<String> function(Slot slot, List<FunctionParameter> parameters, List<Column> columns, String query) {
        String returns = columns.stream()
                .map(column -> syntax.quote(column.name()) + " " + column.type().declaration())
                .collect(joining(", ", "\nRETURNS TABLE (", ")\nLANGUAGE sql STABLE AS "));
        String declared = parameters.stream()
                .map(parameter -> syntax.quote(parameter.name()) + " "
                        + parameter.type().declaration() + (parameter.optional() ? " DEFAULT NULL" : ""))
                .collect(joining(", ", "(", ")"));
        String types = parameters.stream()
                .map(parameter -> parameter.type().declaration())
                .collect(joining(", ", "(", ")"));
        List<String> statements =
                new ArrayList<>(replace("FUNCTION", slot, types, declared + returns + dollarQuoted(query)));
        if (parameters.get(0).ofText() != null) {
            statements.add("DO "
                    + dollarQuoted(OVERLOADS.formatted(
                            momentTypes(parameters.get(0), "$1"),
                            momentTypes(parameters.get(1), "$2"),
                            syntax.literal(slot.name()),
                            syntax.literal(syntax.quote(parameters.get(0).name())),
                            syntax.literal(syntax.quote(parameters.get(1).name())),
                            dollarQuoted(returns),
                            syntax.literal(slot.mark()))));
        }
        return statements;
    }

    /** Each type that a moment may come in, and its value as a timestamp. JSON spells a moment alike in every date style. */
    private static String momentTypes(FunctionParameter parameter, String variable) {
        UnaryOperator<String> ofText = requireNonNull(parameter.ofText());
        return "(VALUES ('timestamp', '%1$s'), ('date', '%1$s::timestamp'),\n('text', %2$s),\n('timestamptz', %3$s))"
                .formatted(
                        variable,
                        dollarQuoted(ofText.apply(variable)),
                        dollarQuoted(ofText.apply("(to_json(" + variable + ") #>> '{}')")));
    }

    @Override
    public List<String> procedure(
            Slot slot, List<ColumnType> key, Signature signature, Script script, StepPrinter printer) {
        String parameters = Stream.of(
                        IntStream.range(0, key.size())
                                .mapToObj(i ->
                                        Exports.keyPart(i) + " " + key.get(i).declaration()),
                        signature.parameters().stream().map(option -> option.name() + " " + declaration(option.type())),
                        Stream.of("object text", "new_rows bigint", "changed_rows bigint", "deleted_rows bigint")
                                .map(result -> "INOUT " + result + " DEFAULT NULL"))
                .flatMap(declared -> declared)
                .collect(joining(", ", "(", ")"));
        String steps = script.allSteps().stream()
                .flatMap(step -> statements(step, printer).stream())
                .collect(joining(";\n\n", "", ";"));
        List<String> statements = new ArrayList<>();
        // One whose moment is a timestamp would stay as an overload, and win.
        if (signature.parameters().stream().anyMatch(option -> option.type().isMoment())) {
            statements.add("DO "
                    + dollarQuoted(DROP_OVERLOAD.formatted(syntax.literal(
                            slot.name() + "(boolean, timestamp, bigint, text, bigint, bigint, bigint)"))));
        }
        statements.addAll(replace(
                "PROCEDURE",
                slot,
                "",
                parameters + "\nLANGUAGE plpgsql AS "
                        + dollarQuoted(BODY.formatted(
                                syntax.literal(script.object()),
                                steps,
                                String.join(";\n", printer.statements(requireNonNull(script.onFailure())))))));
        return statements;
    }

    /** PostgreSQL ignores a parameter's length and scale, so the value may have more of them than the column. */
    @Override
    public ColumnType keyPartType(ColumnType column) {
        return switch (column.kind()) {
            case TEXT -> new ColumnType(ColumnType.Kind.TEXT, "text", "text", ColumnType.UNBOUNDED, 0, null);
            case INTEGER, DECIMAL, TIMESTAMP, TIMESTAMP_TZ -> new PostgresTypes().widest(column.kind(), 0);
            default -> column;
        };
    }

    private static String declaration(Parameter.Type option) {
        return switch (option) {
            case BOOLEAN -> "boolean DEFAULT false";
            case INTEGER -> "bigint DEFAULT NULL";
            case TEXT, INTERVAL -> "text DEFAULT NULL";
            case VALID_TIME, TRANSACTION_TIME -> "anycompatible DEFAULT NULL::timestamp";
        };
    }

    private static List<String> statements(Step step, StepPrinter printer) {
        if (step instanceof Step.Check check) {
            return forEachRow(printer.query(check), "RAISE data_exception USING MESSAGE = dlproxy_row.problem;");
        }
        if (step instanceof Step.Log log) {
            return List.of(printer.log(log, Names::fold, Duration.ZERO));
        }
        if (step instanceof Step.Count count) {
            return forEachRow(
                    printer.query(count),
                    Script.COUNTS.stream()
                            .map(name -> "%1$s := %1$s + dlproxy_row.%1$s;".formatted(Names.fold(name)))
                            .collect(joining(" ")));
        }
        return printer.statements(step);
    }

    private static List<String> forEachRow(String query, String action) {
        return List.of("FOR dlproxy_row IN " + query + " LOOP\n  " + action + "\nEND LOOP");
    }

    /** Replacing keeps the grants, but is refused when the columns change. */
    private List<String> replace(String kind, Slot slot, String types, String rest) {
        String named = kind + " " + slot.name() + types;
        return List.of(
                "DO "
                        + dollarQuoted("\nDECLARE definition text := "
                                + dollarQuoted("CREATE OR REPLACE " + kind + " " + slot.name() + rest)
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
