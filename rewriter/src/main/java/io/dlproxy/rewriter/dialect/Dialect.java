package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One database engine. Its parts are made on demand, so that scanning a statement loads nothing of the planner. */
public interface Dialect {

    /** The dialect for {@code DatabaseMetaData.getDatabaseProductName()}. */
    static Optional<Dialect> of(String productName) {
        return Installed.DIALECTS.stream()
                .filter(dialect -> dialect.productName().equals(productName))
                .findFirst();
    }

    /** The dialect of a connection, or a refusal. */
    static Dialect of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        return of(product)
                .orElseThrow(() -> DlproxyException.ofStatement(
                        "this does not work on " + product + ". Connect to SQL Server, PostgreSQL or DuckDB."));
    }

    String productName();

    Lexicon lexicon();

    Syntax syntax();

    Scalars scalars();

    ErrorTranslator errorTranslator();

    Commands commands();

    Exports exports();

    Fingerprints fingerprints();

    Definitions definitions(Connection connection);

    /** The schemas in which the engine looks for a name that has none, in their order. */
    default List<String> searchPath(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet schemas = statement.executeQuery("SELECT unnest(current_schemas(true))")) {
            List<String> path = new ArrayList<>();
            while (schemas.next()) {
                path.add(schemas.getString(1));
            }
            return path;
        }
    }

    /** Whether {@code a.t} is a table of the database {@code a}, if no schema has that name. */
    default boolean qualifiesByDatabaseAlone() {
        return false;
    }

    /** Whether a connection can go on to another database than the one it was opened on. */
    default boolean switchesDatabase() {
        return true;
    }

    /** Sets a parameter so that every character of the text arrives. */
    default void bindText(PreparedStatement statement, int index, @Nullable String text) throws SQLException {
        statement.setString(index, text);
    }

    /** The fastest way to each key's latest row, given whether an index finds a key's rows and is worth using. */
    LatestRowStrategy latestRowStrategy(boolean indexed);

    /** Whether a join works out a derived table's expressions anew for each pair of rows that it tests. */
    default boolean inlinesIntoJoins() {
        return false;
    }

    /** The spelling under which users reach a column that we name, whatever case they type without quotes. */
    default String fold(String name) {
        return name;
    }

    /** The ways to find each key's latest row. */
    enum LatestRowStrategy {
        /** Number each key's rows. */
        WINDOW,
        /** Read all rows in order, and keep each key's first with {@code DISTINCT ON}. */
        DISTINCT,
        /** Look up the top row, key by key. */
        SEEK,
        /** Join each key's greatest timestamp back to the table. */
        AGGREGATE;

        /** Whether it goes through every row in its key's order, as a whole history does anyway. */
        public boolean readsAllInOrder() {
            return this == WINDOW || this == DISTINCT;
        }

        /** Whether all the latest rows are cheap enough to meet a whole extract in one full join. */
        public boolean joinsWhole() {
            return this == DISTINCT || this == AGGREGATE;
        }
    }
}
