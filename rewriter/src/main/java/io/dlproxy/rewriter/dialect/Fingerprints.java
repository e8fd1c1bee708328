package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import java.util.List;
import java.util.Optional;

/** The SQL that detects schema changes which make a cached or stored plan stale. The engine resolves each name. */
public interface Fingerprints {
    /** How a fact about a column's name and type starts. */
    String COLUMN = "column ";

    /** The facts of a table on an engine where a view would bypass its row security. */
    String ROW_SECURITY_ON = "row security on";

    String ROW_SECURITY_OFF = "row security off";

    /**
     * The cheapest SQL whose results, as a set of values, change when the search path does, or what one of the names means, or that
     * table's definition. The set for several names is the union of those for each. A name may be absent.
     */
    String probe(List<TableName> names);

    /**
     * A query with the column {@code fact}, and a row for each of the table's columns, NOT NULL constraints and unique
     * keys. Unlike a probe's values, facts are equal for like tables in another schema or database.
     */
    String facts(TableName table);

    /** An expression for the session's settings that decide which table a name means, as text. */
    String scope(TableName name);

    /**
     * An expression of that type which the optimizer cannot constant-fold, given an integer column that it cannot.
     * Absent on an engine that evaluates a filter without columns before it reads any row.
     */
    Optional<String> opaque(String column, ColumnType type);

    /** The statement that gives all rows of the query, whatever the session's settings are. */
    default String query(String query) {
        return query;
    }

    /** A condition under which {@link #facts} gives the caller all of them. */
    default Optional<String> visible(TableName table) {
        return Optional.empty();
    }
}
