package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.table.Table;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptCluster;
import org.jspecify.annotations.Nullable;

/** The leaf of a plan: a table, or a query in parentheses that has that table's columns. */
public final class CatalogScan extends org.apache.calcite.rel.core.TableScan {
    private final Table definition;
    private final @Nullable String query;
    private final String alias;

    CatalogScan(RelOptCluster cluster, CatalogTable table, @Nullable String query, String alias) {
        super(cluster, cluster.traitSet(), List.of(), table);
        this.definition = table.table;
        this.query = query;
        this.alias = alias;
    }

    public Table definition() {
        return definition;
    }

    public Optional<String> query() {
        return Optional.ofNullable(query);
    }

    public String alias() {
        return alias;
    }
}
