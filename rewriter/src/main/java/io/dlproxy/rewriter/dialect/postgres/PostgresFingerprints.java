package io.dlproxy.rewriter.dialect.postgres;

import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Fingerprints;
import io.dlproxy.rewriter.print.Syntax;
import java.util.List;
import java.util.Optional;

record PostgresFingerprints(Syntax syntax) implements Fingerprints {
    private static final String SCOPE = "SELECT concat(current_user, current_schemas(false))";

    /** DDL writes new versions of a table's rows in the system catalogs, and xmin and ctid name a version. */
    private static final String VERSIONS = """
            , concat(named, ' ', (SELECT (ctid, xmin) FROM pg_catalog.pg_class WHERE oid = named),
              ARRAY(SELECT (ctid, xmin) FROM pg_catalog.pg_attribute WHERE attrelid = named AND attnum > 0),
              ARRAY(SELECT (ctid, xmin) FROM pg_catalog.pg_index WHERE indrelid = named))
            FROM unnest(%s) AS named""";

    /**
     * A view binds a regclass constant when it is created, so its readers need no right to the table's schema. It also
     * follows a table that is renamed to make way for another, so the name is a fact too.
     */
    private static final String FACTS = """
            SELECT unnest(ARRAY[
                concat('column ', attname, ' ', (SELECT typname FROM pg_catalog.pg_type WHERE oid = atttypid), ' ', atttypmod,
                  ' ', (SELECT collname FROM pg_catalog.pg_collation WHERE oid = attcollation)),
                CASE WHEN attnotnull THEN concat('not null ', attname) END]) COLLATE "C" AS fact
              FROM pg_catalog.pg_attribute WHERE attrelid = %1$s AND attnum > 0 AND NOT attisdropped
            UNION ALL SELECT concat('key ', ARRAY(
                SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = indrelid AND attnum = ANY (indkey[0:indnkeyatts - 1]) ORDER BY 1))
              FROM pg_catalog.pg_index
              WHERE indrelid = %1$s AND indisunique AND indimmediate AND indisvalid AND indpred IS NULL AND indexprs IS NULL
            UNION ALL SELECT unnest(ARRAY[
                concat('name ', %2$s),
                CASE WHEN relrowsecurity THEN 'row security on' ELSE 'row security off' END,
                CASE WHEN relkind <> 'r' OR NOT relhassubclass THEN 'no child table' END])
              FROM pg_catalog.pg_class WHERE oid = %1$s""";

    @Override
    public String probe(List<TableName> names) {
        return names.isEmpty()
                ? SCOPE
                : SCOPE + VERSIONS.formatted(names.stream().map(this::oid).collect(joining(", ", "ARRAY[", "]")));
    }

    /** to_regclass fails, and ends the transaction, in a schema that the login may not use. */
    private String oid(TableName name) {
        String schema = name.schema();
        String oid = "to_regclass(" + literal(name) + ")::oid";
        return schema == null
                ? oid
                : "CASE WHEN has_schema_privilege(to_regnamespace(" + syntax.literal(syntax.quote(schema))
                        + "), 'USAGE') THEN " + oid + " END";
    }

    private String literal(TableName name) {
        return syntax.literal(name.withoutDatabase().format(syntax::quote));
    }

    @Override
    public String facts(TableName table) {
        return FACTS.formatted(
                literal(table) + "::regclass",
                table.schema() == null ? "relname" : "relnamespace::regnamespace, '.', relname");
    }

    @Override
    public String scope(TableName name) {
        return name.schema() == null ? "concat(current_schemas(false), " + oid(name) + ")" : "current_database()";
    }

    @Override
    public Optional<String> opaque(String column, ColumnType type) {
        return Optional.empty();
    }
}
