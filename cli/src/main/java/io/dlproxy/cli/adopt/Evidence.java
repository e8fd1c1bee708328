package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.Table;
import java.sql.SQLException;
import java.util.List;

/** What only running or planning SQL can tell about a warehouse. */
public interface Evidence {
    /** A column's values as text, without NULL, the most frequent first. */
    List<String> values(Table table, Column column) throws SQLException;

    /** How many of some stored checksums the object's recipe reproduces. */
    Fit checksums(Extract extract) throws SQLException;

    record Fit(int matching, int sampled) {}

    /** Whether the PSA's newest row is ahead of that clock, so that a load by it would be refused. */
    boolean isAhead(Psa psa, Clock clock) throws SQLException;

    /** Throws what reading the object's join would be refused for. */
    void planJoin(Binder binder, DataObject object) throws SQLException;
}
