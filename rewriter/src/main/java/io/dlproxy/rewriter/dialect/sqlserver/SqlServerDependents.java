package io.dlproxy.rewriter.dialect.sqlserver;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Definitions;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The indexes, keys and defaults on some columns, which SQL Server wants dropped before it alters those. Anything else
 * stays, such as a foreign key or a partitioned index, and the engine's own error then names it.
 */
final class SqlServerDependents {
    private static final String INDEXES = """
            SELECT i.index_id FROM @sys.indexes i
            WHERE i.object_id = @table AND i.type IN (1, 2) AND i.is_hypothetical = 0 AND i.is_disabled = 0
              AND NOT EXISTS (SELECT 1 FROM @sys.data_spaces s WHERE s.data_space_id = i.data_space_id AND s.type = 'PS')
              AND EXISTS (SELECT 1 FROM @sys.columns c WHERE c.object_id = i.object_id AND c.name IN (%s)
                AND (CHARINDEX(QUOTENAME(c.name), i.filter_definition) > 0 OR EXISTS (SELECT 1 FROM @sys.index_columns k
                  WHERE k.object_id = i.object_id AND k.index_id = i.index_id AND k.column_id = c.column_id)))
            ORDER BY i.index_id""";

    private static final String INDEX = "SELECT %s FROM @sys.indexes i WHERE i.object_id = @table AND i.index_id = %s";

    private static final String DROP = """
            CASE WHEN i.is_primary_key = 1 OR i.is_unique_constraint = 1 THEN N'ALTER TABLE ' + @name + N' DROP CONSTRAINT ' + QUOTENAME(i.name)
              ELSE N'DROP INDEX ' + QUOTENAME(i.name) + N' ON ' + @name END""";

    private static final String CREATE = """
            CASE WHEN i.is_primary_key = 1 OR i.is_unique_constraint = 1
              THEN CONCAT(N'ALTER TABLE ', @name, N' ADD CONSTRAINT ', QUOTENAME(i.name), IIF(i.is_primary_key = 1, N' PRIMARY KEY', N' UNIQUE'),
                IIF(i.type = 1, N' CLUSTERED', N' NONCLUSTERED'))
              ELSE CONCAT(N'CREATE', IIF(i.is_unique = 1, N' UNIQUE', N''), IIF(i.type = 1, N' CLUSTERED', N' NONCLUSTERED'), N' INDEX ',
                QUOTENAME(i.name), N' ON ', @name) END""";

    private static final String PARTS = """
            SELECT QUOTENAME(c.name) + IIF(k.is_descending_key = 1, N' DESC', N'')
            FROM @sys.index_columns k JOIN @sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
            WHERE k.object_id = @table AND k.index_id = %s AND %s ORDER BY k.key_ordinal, k.index_column_id""";

    /** Each is NULL where the index has the default. */
    private static final List<String> OPTIONS = List.of(
            "IIF(i.ignore_dup_key = 1, N'IGNORE_DUP_KEY = ON', NULL)",
            "IIF(i.fill_factor > 0, CONCAT(N'FILLFACTOR = ', i.fill_factor), NULL)",
            "IIF(i.is_padded = 1, N'PAD_INDEX = ON', NULL)",
            """
            (SELECT N'DATA_COMPRESSION = ' + IIF(MAX(p.data_compression) = 1, N'ROW', N'PAGE') FROM @sys.partitions p
              WHERE p.object_id = i.object_id AND p.index_id = i.index_id HAVING MAX(p.data_compression) > 0)""");

    private static final String FILEGROUP =
            "(SELECT N' ON ' + QUOTENAME(s.name) FROM @sys.data_spaces s WHERE s.data_space_id = i.data_space_id AND s.is_default = 0)";

    private static final String DEFAULTS = """
            SELECT N'ALTER TABLE ' + @name + %s
            FROM @sys.default_constraints d JOIN @sys.columns c ON c.object_id = d.parent_object_id AND c.column_id = d.parent_column_id
            WHERE d.parent_object_id = @table AND c.name IN (%s) ORDER BY c.column_id""";

    private static final Pattern PLACEHOLDER = Pattern.compile("@(sys|table|name)\\b");

    private final SqlServer dialect;
    private final Definitions definitions;
    private final Map<String, String> placeholders;

    SqlServerDependents(SqlServer dialect, Definitions definitions, TableName table) {
        this.dialect = dialect;
        this.definitions = definitions;
        String name = dialect.literal(table.format(dialect::quote));
        this.placeholders = Map.of(
                "sys",
                table.database() == null ? "sys" : dialect.quote(table.database()) + ".sys",
                "table",
                "OBJECT_ID(" + name + ")",
                "name",
                name);
    }

    /** The statements between those that drop the dependents and those that make them again. The clustered index goes last, and comes first. */
    List<String> around(List<String> statements, Collection<Column> altered, Collection<Column> converted)
            throws SQLException {
        Deque<String> all = new ArrayDeque<>(statements);
        for (String id : texts(INDEXES.formatted(names(altered)))) {
            all.addFirst(property(id, DROP));
            all.addLast(create(id));
        }
        // A default lets its column's size change, but not the type.
        if (!converted.isEmpty()) {
            texts(DEFAULTS.formatted("N' DROP CONSTRAINT ' + QUOTENAME(d.name)", names(converted)))
                    .forEach(all::addFirst);
            all.addAll(texts(DEFAULTS.formatted(
                    "N' ADD CONSTRAINT ' + QUOTENAME(d.name) + N' DEFAULT ' + d.definition + N' FOR ' + QUOTENAME(c.name)",
                    names(converted))));
        }
        return List.copyOf(all);
    }

    private String names(Collection<Column> columns) {
        return columns.stream().map(column -> dialect.literal(column.name())).collect(joining(", "));
    }

    private String create(String id) throws SQLException {
        List<String> options = new ArrayList<>();
        for (String option : OPTIONS) {
            options.addAll(texts(INDEX.formatted(option, id)));
        }
        return property(id, CREATE)
                + list(" (", texts(PARTS.formatted(id, "k.key_ordinal > 0")))
                + list(" INCLUDE (", texts(PARTS.formatted(id, "k.is_included_column = 1")))
                + property(id, "IIF(i.has_filter = 1, N' WHERE ' + i.filter_definition, NULL)")
                + list(" WITH (", options)
                + property(id, FILEGROUP);
    }

    private static String list(String start, List<String> items) {
        return items.isEmpty() ? "" : start + String.join(", ", items) + ")";
    }

    private String property(String id, String expression) throws SQLException {
        return String.join("", texts(INDEX.formatted(expression, id)));
    }

    private List<String> texts(String query) throws SQLException {
        return definitions.texts(SqlServerMetadata.withoutRowLimit(
                dialect,
                PLACEHOLDER
                        .matcher(query)
                        .replaceAll(
                                found -> Matcher.quoteReplacement(requireNonNull(placeholders.get(found.group(1)))))));
    }
}
