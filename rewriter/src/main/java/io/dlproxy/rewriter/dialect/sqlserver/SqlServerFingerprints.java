package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Fingerprints;
import java.util.List;
import java.util.Optional;

record SqlServerFingerprints(SqlServer dialect) implements Fingerprints {
    /** Databases differ in their collations, which would conflict in a UNION. */
    private static final String BINARY = " COLLATE " + SqlServerStrings.BINARY_COLLATION;

    /** 2016 has no STRING_AGG, so a key is one fact for each of its columns. */
    private static final String FACTS = """
            SELECT CONCAT(N'column ', c.name%3$s, N' ', c.system_type_id, N' ', c.max_length, N' ', c.precision, N' ', c.scale, N' ', c.collation_name) AS fact
              FROM %2$s.columns AS c WHERE c.object_id = %1$s
            UNION ALL SELECT CONCAT(N'not null ', c.name%3$s) FROM %2$s.columns AS c WHERE c.object_id = %1$s AND c.is_nullable = 0
            UNION ALL SELECT CONCAT(N'key ', c.name%3$s, N' ', k.key_ordinal, N' of ', MAX(k.key_ordinal) OVER (PARTITION BY k.index_id ORDER BY k.key_ordinal DESC))
              FROM %2$s.indexes AS i
              JOIN %2$s.index_columns AS k ON k.object_id = %1$s AND k.index_id = i.index_id AND k.key_ordinal > 0
              JOIN %2$s.columns AS c ON c.object_id = %1$s AND c.column_id = k.column_id
              WHERE i.object_id = %1$s AND i.is_unique = 1 AND i.has_filter = 0 AND i.is_disabled = 0""";

    /** Seeks in three system views, without joins. */
    private static final String DEFINITION = """
            SELECT CONCAT(%1$s, N' ', name%3$s, N' ', system_type_id, N' ', max_length, N' ', precision, N' ', scale, N' ', collation_name, N' ', is_nullable)
              FROM %2$s.columns WHERE object_id = %1$s
            UNION ALL SELECT CONCAT(%1$s, N' index ', index_id, N' ', is_unique, is_primary_key, has_filter, is_disabled) FROM %2$s.indexes WHERE object_id = %1$s
            UNION ALL SELECT CONCAT(%1$s, N' key ', index_id, N' ', key_ordinal, N' ', column_id) FROM %2$s.index_columns WHERE object_id = %1$s""";

    /** sys.columns keeps a view's types as they were when it was created, though its tables may have been widened. */
    private static final String VIEW = """
            IF OBJECT_ID(%1$s, 'V') IS NOT NULL AND OBJECT_ID(N'sys.dm_exec_describe_first_result_set') IS NOT NULL
              EXEC sp_executesql N'SELECT CONCAT(@name, column_ordinal, system_type_name, collation_name, is_nullable)
                FROM sys.dm_exec_describe_first_result_set(N''SELECT * FROM '' + @name, NULL, 0)', N'@name nvarchar(1000)', %1$s;
            """;

    @Override
    public String probe(List<TableName> names) {
        StringBuilder before = new StringBuilder();
        StringBuilder query =
                new StringBuilder("SELECT CONCAT(DB_NAME(), N'.', SCHEMA_NAME(), N'.', USER_NAME())" + BINARY);
        for (int i = 0; i < names.size(); i++) {
            TableName name = names.get(i);
            before.append("DECLARE @table" + i + " int = " + id(name) + ";\n").append(VIEW.formatted(literal(name)));
            query.append("\nUNION ALL ").append(DEFINITION.formatted("@table" + i, sys(name), BINARY));
        }
        return query(before.append(query).toString());
    }

    @Override
    public String query(String query) {
        return SqlServerMetadata.withoutRowLimit(dialect, query);
    }

    private String id(TableName name) {
        return "OBJECT_ID(" + literal(name) + ")";
    }

    private String literal(TableName name) {
        return dialect.literal(name.format(dialect::quote));
    }

    private String sys(TableName table) {
        String database = table.database();
        return database == null ? "sys" : dialect.quote(database) + ".sys";
    }

    @Override
    public String facts(TableName table) {
        return FACTS.formatted(id(table), sys(table), BINARY);
    }

    @Override
    public String scope(TableName name) {
        return name.schema() == null ? "CONCAT(DB_NAME(), N'.', SCHEMA_NAME())" : "DB_NAME()";
    }

    /** Text converts to every type but image. */
    @Override
    public Optional<String> opaque(String column, ColumnType type) {
        String via = type.name().equals("image") ? "varbinary(1)" : "nvarchar(1)";
        return Optional.of("CAST(CAST(" + column + " AS " + via + ") AS " + type.declaration() + ")"
                + (type.collation() == null ? "" : " COLLATE " + type.collation()));
    }

    /** Ownership chaining lets a view's reader read its tables, but not their definitions. */
    @Override
    public Optional<String> visible(TableName table) {
        return Optional.of(id(table) + " IS NOT NULL");
    }
}
