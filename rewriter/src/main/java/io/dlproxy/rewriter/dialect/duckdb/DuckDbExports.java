package io.dlproxy.rewriter.dialect.duckdb;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.util.List;

record DuckDbExports(Syntax syntax) implements Exports {
    @Override
    public String existing() {
        return """
            SELECT name, comment
            FROM (SELECT database_name, schema_name, view_name AS name, comment FROM duckdb_views()
              UNION ALL SELECT database_name, schema_name, table_name, comment FROM duckdb_tables()
              UNION ALL SELECT database_name, schema_name, function_name, comment FROM duckdb_functions() WHERE NOT internal)
            WHERE database_name = current_database() AND lower(schema_name) = 'dlproxy'""";
    }

    @Override
    public String variable(String name, int position) {
        return syntax.quote(name);
    }

    @Override
    public List<String> view(Slot slot, String query, boolean asReader) {
        return List.of("CREATE OR REPLACE VIEW " + slot.name() + " AS " + query, comment("VIEW", slot));
    }

    /** A macro's parameters have no type, and only as text does a moment keep both its offset and its lack of one. */
    @Override
    public ColumnType momentType(Scalars scalars, Clock clock) {
        return DuckDbTypes.of("VARCHAR", null);
    }

    @Override
    public List<String> function(Slot slot, List<FunctionParameter> parameters, List<Column> columns, String query) {
        String list = parameters.stream()
                .map(parameter -> syntax.quote(parameter.name()) + (parameter.optional() ? " := NULL" : ""))
                .collect(joining(", "));
        return List.of(
                "CREATE OR REPLACE MACRO " + slot.name() + "(" + list + ") AS TABLE " + query,
                comment("MACRO TABLE", slot));
    }

    @Override
    public List<String> procedure(
            Slot slot, List<ColumnType> key, Signature signature, Script script, StepPrinter printer) {
        return List.of();
    }

    private String comment(String kind, Slot slot) {
        return "COMMENT ON " + kind + " " + slot.name() + " IS " + syntax.literal(slot.mark());
    }
}
