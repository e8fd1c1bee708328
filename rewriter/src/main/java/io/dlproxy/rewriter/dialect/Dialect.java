package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.scan.Lexicon;
import java.sql.Connection;
import java.util.Optional;
import java.util.ServiceLoader;

/** One database engine. Its parts are made on demand, so that scanning a statement loads nothing of the planner. */
public interface Dialect {
    /** The dialect for {@code DatabaseMetaData.getDatabaseProductName()}. */
    static Optional<Dialect> of(String productName) {
        return ServiceLoader.load(Dialect.class, Dialect.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(dialect -> dialect.productName().equals(productName))
                .findFirst();
    }

    String productName();

    Lexicon lexicon();

    Syntax syntax();

    Scalars scalars();

    Commands commands();

    Definitions definitions(Connection connection);

    /** The fastest way to each key's latest row, given whether an index finds a key's rows. */
    LatestShape latestShape(boolean indexed);

    /** The spelling under which users reach a column that we name, whatever case they type without quotes. */
    default String fold(String name) {
        return name;
    }

    /** The ways to find each key's latest row. */
    enum LatestShape {
        /** Number each key's rows. */
        WINDOW,
        /** Look up the top row, key by key. */
        SEEK,
        /** Join each key's greatest timestamp back to the table. */
        AGGREGATE
    }
}
