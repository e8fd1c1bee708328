package io.dlproxy.cli.check;

import static io.dlproxy.rewriter.algebra.Exprs.flag;
import static io.dlproxy.rewriter.algebra.Exprs.lt;
import static io.dlproxy.rewriter.algebra.Exprs.number;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.cli.adopt.Evidence;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Scalars;
import io.dlproxy.rewriter.load.EarlierChecksums;
import io.dlproxy.rewriter.load.LoadSql;
import io.dlproxy.rewriter.load.StoredChecksums;
import io.dlproxy.rewriter.pattern.PsaJoined;
import io.dlproxy.rewriter.plan.PlanBuilder;
import io.dlproxy.rewriter.print.Syntax;
import io.dlproxy.rewriter.value.Checksum;
import io.dlproxy.rewriter.value.Indicator;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Questions about what a warehouse has stored. Each is one query, and none writes. */
public record StoredRows(Dialect dialect, Connection connection) implements Evidence {
    private static final int SAMPLE = 100;

    /** A minute is more than any loader's rounding, and less than any time zone's offset. */
    private static final Duration LEEWAY = Duration.ofMinutes(1);

    @Override
    public List<String> values(Table table, Column column) throws SQLException {
        Syntax syntax = dialect.syntax();
        String name = syntax.quote(column.name());
        return some(name + " FROM " + table.name().format(syntax::quote) + " WHERE " + name + " IS NOT NULL GROUP BY "
                + name + " ORDER BY SUM(1.0) DESC, " + name);
    }

    @Override
    public Fit checksums(Extract extract) throws SQLException {
        PlanBuilder planner =
                new PlanBuilder(dialect, extract.psa().object().conventions().clock());
        Optional<Checksum> checksum = Checksum.of(planner.scalars, extract);
        if (checksum.isEmpty()) {
            return new Fit(0, 0);
        }
        StoredChecksums stored = StoredChecksums.of(planner, extract, checksum.get(), rows -> rows);
        List<String> differences = some(stored.rel(), flag(stored.differ()));
        return new Fit(Collections.frequency(differences, "0"), differences.size());
    }

    /** As {@link #checksums}, but one that the recipe exact gave before the table changed fits too. */
    Fit ownChecksums(Extract extract, Definitions definitions) throws SQLException {
        Fit fit = checksums(extract);
        if (fit.matching() == fit.sampled()) {
            return fit;
        }
        PlanBuilder planner =
                new PlanBuilder(dialect, extract.psa().object().conventions().clock());
        Checksum checksum = Checksum.of(planner.scalars, extract).orElseThrow();
        Rel size = planner.algebra.integers("(SELECT " + SAMPLE + " AS size)", "sample_size", "size");
        StoredChecksums stored = StoredChecksums.of(planner, extract, checksum, rows -> rows.limit(size));
        int foreign = some(new EarlierChecksums(planner, extract, checksum, stored).foreign(definitions), number(1))
                .size();
        return new Fit(fit.sampled() - foreign, fit.sampled());
    }

    @Override
    public boolean isAhead(Psa psa, Clock clock) throws SQLException {
        PlanBuilder planner = new PlanBuilder(dialect);
        Scalars scalars = planner.scalars;
        ColumnType type = psa.inscribed().type();
        TableScan row = planner.algebra.read(psa.table(), "psa");
        Field newest = row.get(psa.inscribed());
        Expr limit = scalars.dateTimes()
                .plus(scalars.dateTimes().now(type.kind() == ColumnType.Kind.TIMESTAMP_TZ ? Clock.UTC : clock), LEEWAY);
        return some(
                        row.rel().groupBy(List.of(), newest).as("newest"),
                        flag(lt(limit, scalars.dateTimes().timestamp(newest, type))))
                .contains("1");
    }

    @Override
    public void planJoin(Binder binder, DataObject object) throws SQLException {
        new PsaJoined().columns(dialect, binder, object);
    }

    /** Fails as a read would, if the column holds an indicator that the object does not know. */
    void readIndicators(DataObject object, Table table, Column column) throws SQLException {
        PlanBuilder planner = new PlanBuilder(dialect);
        TableScan row = planner.algebra.read(table, "stored");
        Field value = row.get(column);
        some(
                row.rel().groupBy(List.of(value)).as("indicators"),
                Indicator.stateOfStored(planner.scalars, object, table, column, value));
    }

    private List<String> some(Rel rows, Expr value) throws SQLException {
        return some(
                "* FROM " + new LoadSql(dialect).of(rows.select(List.of(Field.of("answer", value)))) + " AS answers");
    }

    /** The first few values of a query that is given without its SELECT. */
    private List<String> some(String query) throws SQLException {
        String sql = dialect.syntax().hasTop()
                ? "SELECT TOP (" + SAMPLE + ") " + query
                : "SELECT " + query + " LIMIT " + SAMPLE;
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }
}
