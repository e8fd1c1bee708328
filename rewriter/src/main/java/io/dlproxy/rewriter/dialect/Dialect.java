package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.MetadataQueries;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One database engine. Its parts are made on demand, so that scanning a statement loads nothing of the planner. */
public interface Dialect {

    /** The dialect for {@code DatabaseMetaData.getDatabaseProductName()}. */
    static Optional<Dialect> of(String productName) {
        return Installed.DIALECTS.stream()
                .filter(dialect -> dialect.productName().equals(productName))
                .findFirst();
    }

    String productName();

    Lexicon lexicon();

    Syntax syntax();

    Scalars scalars();

    ErrorTranslator errorTranslator();

    Ddl ddl();

    Transactions transactions();

    /** {@code plans} gives a plan's SQL, in parentheses. */
    StepPrinter stepPrinter(StepPrinter.Host host, Function<Rel, String> plans);

    /** What must hold of a load's tables, on the database that has these definitions. */
    default Preconditions preconditions(Definitions definitions) throws SQLException {
        return uses -> List.of();
    }

    /** Whether an UPDATE keeps the old value of this type if the new one is equal to it, though not the same. */
    default boolean updateIgnoresEqualValues(ColumnType type) {
        return false;
    }

    OwnTables ownTables();

    Exports exports();

    Fingerprints fingerprints();

    Definitions definitions(MetadataQueries queries);

    /** Whether {@code a.t} is a table of the database {@code a}, if no schema has that name. */
    default boolean qualifiesByDatabaseAlone() {
        return false;
    }

    /** Whether a connection can go on to another database than the one it was opened on. */
    default boolean switchesDatabase() {
        return true;
    }

    /** Whether a text parameter keeps every character only if it is bound as a national character string. */
    default boolean needsNationalParameters() {
        return false;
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
