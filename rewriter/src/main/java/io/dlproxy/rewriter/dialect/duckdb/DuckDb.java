package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.MetadataQueries;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.dialect.Fingerprints;
import io.dlproxy.rewriter.dialect.OwnTables;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.dialect.StandardSyntax;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.dialect.Transactions;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.print.Syntax;
import java.util.function.Function;

/** DuckDB. */
public final class DuckDb implements Dialect {
    private static final Lexicon LEXICON = Lexicon.standard("ASOF POSITIONAL SEMI ANTI QUALIFY PIVOT UNPIVOT AT");

    @Override
    public String productName() {
        return "DuckDB";
    }

    @Override
    public Lexicon lexicon() {
        return LEXICON;
    }

    @Override
    public Syntax syntax() {
        return new StandardSyntax();
    }

    @Override
    public Scalars scalars() {
        return new Scalars(
                new DuckDbTypes(),
                new DuckDbCasts(),
                new DuckDbComparisons(),
                new DuckDbStrings(),
                new DuckDbDateTimes(),
                new DuckDbHashes(),
                new DuckDbErrors(),
                new DuckDbSpanJoins());
    }

    @Override
    public ErrorTranslator errorTranslator() {
        return new DuckDbErrorTranslator();
    }

    @Override
    public Ddl ddl() {
        return new DuckDbDdl(syntax());
    }

    @Override
    public Transactions transactions() {
        return new DuckDbTransactions();
    }

    @Override
    public StepPrinter stepPrinter(StepPrinter.Host host, Function<Rel, String> plans) {
        return new DuckDbStepPrinter(this, host, plans);
    }

    /** One month equals 30 days, also in a struct, and 0.0 equals -0.0. */
    @Override
    public boolean updateIgnoresEqualValues(ColumnType type) {
        return type.declaration().matches("(?is).*(INTERVAL|DOUBLE|FLOAT).*");
    }

    @Override
    public Definitions definitions(MetadataQueries queries) {
        return new DuckDbMetadata(queries);
    }

    @Override
    public LatestRowStrategy latestRowStrategy(boolean indexed) {
        return LatestRowStrategy.AGGREGATE;
    }

    @Override
    public Fingerprints fingerprints() {
        return new DuckDbFingerprints(syntax());
    }

    @Override
    public OwnTables ownTables() {
        return new DuckDbOwnTables(syntax());
    }

    @Override
    public Exports exports() {
        return new DuckDbExports(syntax());
    }

    @Override
    public boolean qualifiesByDatabaseAlone() {
        return true;
    }
}
