package io.dlproxy.rewriter.plan;

import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.usually;
import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.signature.Signature;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32;

/** What queries and loads both know of a journal, one of dlproxy's own tables: its name, and which of its rows count. */
public final class JournalTable {
    public static final String FEED_PREFIX = "feed_";
    public static final Column REMOVED_BY = new Column(
            "dlproxy_removed_by",
            new ColumnType(ColumnType.Kind.INTEGER, "bigint", "bigint", 19, 0, null),
            true,
            Column.Filling.INSERTED);

    private JournalTable() {}

    /** A readable part of the PSA's name, and digests of that name and the input's. */
    public static String name(String prefix, Psa psa, TableName input) {
        String readable = Names.fold(psa.table().name().name()).replaceAll("[^a-z0-9]", "_");
        return prefix + readable.substring(0, Math.min(readable.length(), 30)) + "_"
                + tag(psa.table().name()) + "_"
                + digest(Names.fold(input.name())).substring(0, 4);
    }

    /** What the names of all tables that are kept for one of the user's have in common. */
    public static String tag(TableName subject) {
        return digest(subject.schema() + "." + subject.name());
    }

    private static String digest(String name) {
        CRC32 sum = new CRC32();
        sum.update(name.getBytes(StandardCharsets.UTF_8));
        return HexFormat.of().toHexDigits((int) sum.getValue());
    }

    /** The rows that no load has removed. A planner that expected few would scan other tables once for each. */
    public static TableScan current(TableScan rows) {
        return new TableScan(rows.rel().where(usually(isNull(rows.get(REMOVED_BY)))), rows.fields());
    }

    /** The journal, if it exists with such columns and a query may read it. */
    static Optional<Table> readable(Dialect dialect, Binder binder, Psa psa, String name, List<Column> columns)
            throws SQLException {
        String database = requireNonNull(psa.object().psa()).database();
        Table found =
                binder.ownTable(new TableName(database, Signature.SCHEMA, name)).orElse(null);
        if (found == null || !columns.stream().allMatch(column -> has(found, column))) {
            return Optional.empty();
        }
        List<String> facts = binder.definitions().texts(dialect.ownTables().facts(database, List.of(name)));
        return facts.contains("SELECT " + name)
                ? Optional.of(new Table(found.name(), Rel.concat(columns, List.of(REMOVED_BY)), List.of()))
                : Optional.empty();
    }

    private static boolean has(Table table, Column wanted) {
        return table.column(wanted.name())
                .map(Column::type)
                .filter(type -> type.kind() == wanted.type().kind()
                        && Objects.equals(type.collation(), wanted.type().collation()))
                .isPresent();
    }
}
