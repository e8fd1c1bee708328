package io.dlproxy.runtime.support;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.MetadataQueries;
import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a dialect's metadata queries on a JDBC connection. */
public final class JdbcMetadata implements MetadataQueries {
    private final Dialect dialect;
    private final Connection connection;

    private JdbcMetadata(Dialect dialect, Connection connection) {
        this.dialect = dialect;
        this.connection = connection;
    }

    /** The dialect of a connection, or a refusal. */
    public static Dialect dialect(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return Dialect.of(product)
                .orElseThrow(() -> DlproxyException.ofStatement(
                        "this does not work on " + product + ". Connect to SQL Server, PostgreSQL or DuckDB."));
    }

    /** The definitions of the connection's tables, which are read when they are asked for. */
    public static Definitions definitions(Dialect dialect, Connection connection) {
        return dialect.definitions(new JdbcMetadata(dialect, connection));
    }

    /** Sets a parameter so that every character of the text arrives. */
    public static void bindText(Dialect dialect, PreparedStatement statement, int index, @Nullable String text)
            throws SQLException {
        if (dialect.needsNationalParameters()) {
            statement.setNString(index, text);
        } else {
            statement.setString(index, text);
        }
    }

    @Override
    public <T> List<T> query(String sql, RowReader<T> reader, @Nullable String... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                bindText(dialect, statement, i + 1, parameters[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                Row row = new CurrentRow(rows);
                List<T> all = new ArrayList<>();
                while (rows.next()) {
                    all.add(reader.read(row));
                }
                return all;
            }
        }
    }

    @Override
    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public String currentDatabase() throws SQLException {
        return connection.getCatalog();
    }

    @Override
    public @Nullable String currentSchema() throws SQLException {
        return connection.getSchema();
    }

    private record CurrentRow(ResultSet rows) implements Row {
        @Override
        public @Nullable String textOrNull(int column) throws SQLException {
            return rows.getString(column);
        }

        @Override
        public boolean flag(int column) throws SQLException {
            return rows.getBoolean(column);
        }

        @Override
        public int integer(int column) throws SQLException {
            return rows.getInt(column);
        }

        @Override
        public double number(int column) throws SQLException {
            return rows.getDouble(column);
        }
    }
}
