package io.dlproxy.catalog.table;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a dialect's queries on the system views. It is all that the catalog and the rewriter see of a connection. */
public interface MetadataQueries {
    <T> List<T> query(String sql, RowReader<T> reader, @Nullable String... parameters) throws SQLException;

    /** Runs a statement in which a {@code ?} is no parameter. */
    void execute(String sql) throws SQLException;

    String currentDatabase() throws SQLException;

    @Nullable
    String currentSchema() throws SQLException;

    /** Makes a value of one row. */
    @FunctionalInterface
    interface RowReader<T> {
        T read(Row row) throws SQLException;
    }

    /** The current row of a result. Columns count from 1, and a NULL reads as 0 or false. */
    interface Row {
        @Nullable
        String textOrNull(int column) throws SQLException;

        default String text(int column) throws SQLException {
            return requireNonNull(textOrNull(column));
        }

        boolean flag(int column) throws SQLException;

        int integer(int column) throws SQLException;

        double number(int column) throws SQLException;
    }
}
