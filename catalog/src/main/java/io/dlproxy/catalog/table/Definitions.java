package io.dlproxy.catalog.table;

import io.dlproxy.catalog.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** What a database says about itself. Asking never fails for a name that is absent, and never ends a transaction. */
public interface Definitions {
    Optional<Table> table(TableName name) throws SQLException;

    /** Whether a table, view or function goes by this name. */
    boolean exists(TableName name) throws SQLException;

    /** The tables of the current database whose primary key holds this column. */
    List<TableName> tablesKeyedBy(String column) throws SQLException;

    String currentDatabase() throws SQLException;
}
