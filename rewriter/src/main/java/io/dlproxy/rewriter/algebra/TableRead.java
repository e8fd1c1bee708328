package io.dlproxy.rewriter.algebra;

import io.dlproxy.catalog.table.Table;
import java.util.Optional;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** The leaf of a plan: a table, or a query in parentheses that has that table's columns. */
public final class TableRead extends AbstractRelNode {
    private final Table table;
    private final @Nullable String query;
    private final String alias;

    TableRead(RelOptCluster cluster, Table table, @Nullable String query, String alias, RelDataType rowType) {
        super(cluster, cluster.traitSet());
        this.table = table;
        this.query = query;
        this.alias = alias;
        this.rowType = rowType;
    }

    public Table table() {
        return table;
    }

    public Optional<String> query() {
        return Optional.ofNullable(query);
    }

    public String alias() {
        return alias;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("table", table.name()).item("alias", alias);
    }
}
