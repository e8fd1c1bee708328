package io.dlproxy.rewriter.ddl;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.ForeignKey;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A database's definitions as they will be once some statements have run. */
final class PlannedTables implements Definitions {
    private final Definitions real;
    private final Map<TableName, Optional<Table>> found = new HashMap<>();
    private final Map<String, Table> planned = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> answers = new HashMap<>();

    PlannedTables(Definitions real) {
        this.real = real;
    }

    void create(TableName declared, Table table) {
        planned.put(declared.toString(), table);
        alter(table);
    }

    void alter(Table table) {
        planned.put(table.name().toString(), table);
    }

    /** What a query on the system views will give. */
    void answer(String query, String text) {
        answers.put(query, text);
    }

    @Override
    public Optional<Table> table(TableName name) throws SQLException {
        if (!found.containsKey(name)) {
            found.put(name, real.table(name));
        }
        return requireNonNull(found.get(name))
                .or(() -> Optional.ofNullable(planned.get(name.toString())))
                .map(table -> Optional.ofNullable(planned.get(table.name().toString()))
                        .filter(later -> later.name().equals(table.name()))
                        .orElse(table));
    }

    @Override
    public boolean exists(TableName name) throws SQLException {
        return planned.containsKey(name.toString()) || real.exists(name);
    }

    @Override
    public List<TableName> tablesKeyedBy(String column) throws SQLException {
        return real.tablesKeyedBy(column);
    }

    @Override
    public List<Listed> tables(@Nullable String database) throws SQLException {
        return real.tables(database);
    }

    @Override
    public List<ForeignKey> foreignKeys(Table table) throws SQLException {
        return real.foreignKeys(table);
    }

    @Override
    public String currentDatabase() throws SQLException {
        return real.currentDatabase();
    }

    @Override
    public List<String> searchPath() throws SQLException {
        return real.searchPath();
    }

    @Override
    public List<String> texts(String query) throws SQLException {
        String answer = answers.get(query);
        return answer == null ? real.texts(query) : List.of(answer);
    }

    @Override
    public void validate(String query) throws SQLException {
        real.validate(query);
    }

    @Override
    public OptionalDouble statistic(String query) throws SQLException {
        return real.statistic(query);
    }

    @Override
    public Map<TableName, Set<String>> columnsBehind(TableName view) throws SQLException {
        return real.columnsBehind(view);
    }

    @Override
    public Map<String, Double> rowsPerValue(TableName table) throws SQLException {
        return real.rowsPerValue(table);
    }
}
