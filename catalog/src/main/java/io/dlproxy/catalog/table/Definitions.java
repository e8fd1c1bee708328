package io.dlproxy.catalog.table;

import io.dlproxy.catalog.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a database says about itself. Asking never fails for a name that is absent, and never ends a transaction. */
public interface Definitions {
    Optional<Table> table(TableName name) throws SQLException;

    /** Whether a table, view or function goes by this name. */
    boolean exists(TableName name) throws SQLException;

    /** The tables of the current database whose primary key holds this column. */
    List<TableName> tablesKeyedBy(String column) throws SQLException;

    /** A table or view as a listing gives it. */
    record Listed(TableName name, boolean view) {}

    /** The users' tables and views in a database, or with null in the current one. None if it is out of reach. */
    List<Listed> tables(@Nullable String database) throws SQLException;

    List<ForeignKey> foreignKeys(Table table) throws SQLException;

    String currentDatabase() throws SQLException;

    /** The schemas in which the engine looks for a name that has none, in their order. */
    default List<String> searchPath() throws SQLException {
        return List.of();
    }

    /** The first column of a query on the system views, without its NULLs. Definitions that have no database behind them give no rows. */
    default List<String> texts(String query) throws SQLException {
        return List.of();
    }

    /** Fails, unlike the rest, if the database cannot bind this query, which reads no rows. */
    default void validate(String query) throws SQLException {}

    /** The number that a query about the data gives, if it gives one. */
    default OptionalDouble statistic(String query) throws SQLException {
        return OptionalDouble.empty();
    }

    /** The objects that a view reads, however deep, each with the columns read. Only for an engine whose SQL cannot tell. */
    default Map<TableName, Set<String>> columnsBehind(TableName view) throws SQLException {
        return Map.of();
    }

    /** About how many rows share a value, for those of the table's columns of which statistics tell. */
    default Map<String, Double> rowsPerValue(TableName table) throws SQLException {
        return Map.of();
    }
}
