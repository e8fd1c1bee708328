package io.dlproxy.rewriter.dialect.sqlserver;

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
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.dialect.Transactions;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.function.Function;

/** SQL Server 2016 and later. */
public final class SqlServer implements Dialect, Syntax {
    private static final Lexicon LEXICON = Lexicon.ofTransactSql();

    @Override
    public String productName() {
        return "Microsoft SQL Server";
    }

    @Override
    public Lexicon lexicon() {
        return LEXICON;
    }

    @Override
    public Syntax syntax() {
        return this;
    }

    @Override
    public Scalars scalars() {
        return new Scalars(
                new SqlServerTypes(),
                new SqlServerCasts(),
                new SqlServerComparisons(),
                new SqlServerStrings(),
                new SqlServerDateTimes(),
                new SqlServerHashes(),
                new SqlServerErrors(),
                new SqlServerSpanJoins());
    }

    @Override
    public ErrorTranslator errorTranslator() {
        return new SqlServerErrorTranslator();
    }

    @Override
    public Ddl ddl() {
        return new SqlServerDdl(this);
    }

    @Override
    public Transactions transactions() {
        return new SqlServerTransactions();
    }

    @Override
    public StepPrinter stepPrinter(StepPrinter.Host host, Function<Rel, String> plans) {
        return new SqlServerStepPrinter(this, host, plans);
    }

    @Override
    public Preconditions preconditions(Definitions definitions) throws SQLException {
        return new SqlServerPreconditions(syntax(), definitions);
    }

    @Override
    public Definitions definitions(MetadataQueries queries) {
        return new SqlServerMetadata(queries, this);
    }

    /** With {@code sendStringParametersAsUnicode=false}, the driver sends other strings in the database's code page. */
    @Override
    public boolean needsNationalParameters() {
        return true;
    }

    @Override
    public LatestRowStrategy latestRowStrategy(boolean indexed) {
        return indexed ? LatestRowStrategy.SEEK : LatestRowStrategy.WINDOW;
    }

    @Override
    public String quote(String identifier) {
        return "[" + identifier.replace("]", "]]") + "]";
    }

    @Override
    public String literal(String text) {
        return "N'" + text.replace("'", "''") + "'";
    }

    @Override
    public String lateralJoin(boolean outer) {
        return outer ? "OUTER APPLY" : "CROSS APPLY";
    }

    @Override
    public String lateralCondition(boolean outer) {
        return "";
    }

    @Override
    public boolean hasTop() {
        return true;
    }

    @Override
    public boolean sortsNullLowest() {
        return true;
    }

    @Override
    public boolean fits(String identifier) {
        return identifier.length() <= 128;
    }

    @Override
    public Fingerprints fingerprints() {
        return new SqlServerFingerprints(this);
    }

    @Override
    public OwnTables ownTables() {
        return new SqlServerOwnTables(syntax());
    }

    @Override
    public Exports exports() {
        return new SqlServerExports(this);
    }
}
