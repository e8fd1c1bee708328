package io.dlproxy.rewriter.dialect.duckdb;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Fingerprints;
import io.dlproxy.rewriter.print.Syntax;
import java.util.List;
import java.util.Optional;

record DuckDbFingerprints(Syntax syntax) implements Fingerprints {
    /** USE sets this too. current_database() would have each prepared probe bound twice. */
    private static final String SCOPE = "current_setting('search_path')";

    private static final String FACTS = """
            SELECT unnest(['column ' || column_name || ' ' || column_type, CASE WHEN "null" = 'NO' THEN 'not null ' || column_name END]) AS fact
              FROM (DESCRIBE %1$s)
            UNION ALL SELECT 'key ' || "key" || ' ' || string_agg(column_name, ', ' ORDER BY column_name) FROM (DESCRIBE %1$s) GROUP BY "key"\
            """;

    /**
     * The system views go through every table of the database, but a plan binds only its own, and for an absent one
     * gives its error as a value. The plan of a scan names the table and the collations, and that of DESCRIBE the keys.
     */
    @Override
    public String probe(List<TableName> names) {
        return "SELECT " + SCOPE
                + names.stream()
                        .map(name -> ", concat(" + plan("FROM", name) + ", " + plan("DESCRIBE", name) + ")")
                        .collect(joining());
    }

    private String plan(String verb, TableName name) {
        return "json_serialize_plan(" + syntax.literal(verb + " " + name.format(syntax::quote)) + ")";
    }

    @Override
    public String facts(TableName table) {
        return FACTS.formatted(table.format(syntax::quote));
    }

    @Override
    public String scope(TableName name) {
        return name.schema() != null
                ? "current_database()"
                : "concat(" + SCOPE + ", (SELECT count(*) FROM information_schema.tables"
                        + " WHERE table_catalog = 'temp' AND lower(table_name) = lower(" + syntax.literal(name.name())
                        + ")))";
    }

    /** error() is volatile, and takes the type and collation of the other branch of a UNION. */
    @Override
    public Optional<String> opaque(String column, ColumnType type) {
        return Optional.of("error(CAST(" + column + " AS VARCHAR))");
    }
}
