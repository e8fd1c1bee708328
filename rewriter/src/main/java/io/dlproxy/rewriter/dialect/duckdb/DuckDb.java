package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.MetadataQueries;
import io.dlproxy.rewriter.dialect.Commands;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.dialect.Fingerprints;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.dialect.StandardSyntax;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.print.Syntax;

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
    public Commands commands() {
        return new DuckDbCommands(syntax());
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
    public Exports exports() {
        return new DuckDbExports(syntax());
    }

    @Override
    public boolean qualifiesByDatabaseAlone() {
        return true;
    }
}
