package io.dlproxy.rewriter.dialect.postgres;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.MetadataQueries;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Ddl;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.ErrorTranslator;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.dialect.Fingerprints;
import io.dlproxy.rewriter.dialect.OwnTables;
import io.dlproxy.rewriter.dialect.Preconditions;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.dialect.StandardSyntax;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.dialect.Transactions;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.print.Syntax;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/** PostgreSQL. */
public final class Postgres implements Dialect {
    private static final Lexicon LEXICON = Lexicon.standard("");

    @Override
    public String productName() {
        return "PostgreSQL";
    }

    @Override
    public Lexicon lexicon() {
        return LEXICON;
    }

    @Override
    public Syntax syntax() {
        return new StandardSyntax() {
            @Override
            public String literal(String text) {
                // E'…' reads the same whatever standard_conforming_strings is.
                return text.contains("\\") ? "E" + super.literal(text.replace("\\", "\\\\")) : super.literal(text);
            }

            @Override
            public boolean fits(String identifier) {
                return identifier.getBytes(StandardCharsets.UTF_8).length < 64;
            }
        };
    }

    @Override
    public Scalars scalars() {
        return new Scalars(
                new PostgresTypes(),
                new PostgresCasts(),
                new PostgresComparisons(),
                new PostgresStrings(),
                new PostgresDateTimes(),
                new PostgresHashes(),
                new PostgresErrors(),
                new PostgresSpanJoins());
    }

    @Override
    public ErrorTranslator errorTranslator() {
        return new PostgresErrorTranslator();
    }

    @Override
    public Ddl ddl() {
        return new PostgresDdl(syntax());
    }

    @Override
    public Transactions transactions() {
        return new PostgresTransactions();
    }

    @Override
    public StepPrinter stepPrinter(StepPrinter.Host host, Function<Rel, String> plans) {
        return new PostgresStepPrinter(this, host, plans);
    }

    @Override
    public Preconditions preconditions(Definitions definitions) {
        return new PostgresPreconditions(syntax());
    }

    @Override
    public Definitions definitions(MetadataQueries queries) {
        return new PostgresMetadata(queries);
    }

    @Override
    public LatestRowStrategy latestRowStrategy(boolean indexed) {
        return indexed ? LatestRowStrategy.SEEK : LatestRowStrategy.DISTINCT;
    }

    @Override
    public boolean switchesDatabase() {
        return false;
    }

    @Override
    public boolean inlinesIntoJoins() {
        return true;
    }

    @Override
    public String fold(String name) {
        return name.matches("\\w+") ? Names.fold(name) : name;
    }

    @Override
    public Fingerprints fingerprints() {
        return new PostgresFingerprints(syntax());
    }

    @Override
    public OwnTables ownTables() {
        return new PostgresOwnTables(syntax());
    }

    @Override
    public Exports exports() {
        return new PostgresExports(syntax());
    }
}
