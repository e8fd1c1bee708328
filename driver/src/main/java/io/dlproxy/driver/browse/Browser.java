package io.dlproxy.driver.browse;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.AvailablePattern;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.rewriter.pattern.Patterns;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.runtime.session.Session;
import io.dlproxy.runtime.support.Log;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers one question to {@code DatabaseMetaData}. Our rows are made before the driver is asked, as a further query
 * would end its result on some engines.
 */
public final class Browser {
    private final Connection connection;
    private final DatabaseMetaData real;
    private final Session session;
    private Comparator<String> names = Comparator.naturalOrder();

    /** The driver's own answer. */
    @FunctionalInterface
    public interface Answer {
        @Nullable
        ResultSet get() throws SQLException;
    }

    @FunctionalInterface
    private interface Rows<T> {
        List<Listing> of(T source) throws SQLException;
    }

    private record Schema(Rewriter rewriter, String database, List<DataObject> objects) {}

    public Browser(Connection connection, DatabaseMetaData real, Session session) {
        this.connection = connection;
        this.real = real;
        this.session = session;
    }

    public @Nullable ResultSet schemas(@Nullable String catalog, @Nullable String schema, Answer answer)
            throws SQLException {
        List<Listing> rows = rows(catalog, schema, ours -> {
            try (ResultSet found = real.getSchemas(ours.database, Signature.SCHEMA)) {
                return found.next()
                        ? List.of()
                        : List.of(new Listing()
                                .with("TABLE_SCHEM", Signature.SCHEMA)
                                .with("TABLE_CATALOG", ours.database));
            }
        });
        return merge(rows, answer.get(), List.of("TABLE_CATALOG", "TABLE_SCHEM"));
    }

    public @Nullable ResultSet tables(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            String @Nullable [] types,
            Answer answer)
            throws SQLException {
        boolean wanted = types == null || Stream.of(types).anyMatch("VIEW"::equalsIgnoreCase);
        List<Listing> rows = wanted ? views(catalog, schema, views -> views.tables(like(table))) : List.of();
        return merge(rows, answer.get(), List.of("TABLE_TYPE", "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME"));
    }

    public @Nullable ResultSet columns(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table,
            @Nullable String column,
            Answer answer)
            throws SQLException {
        List<Listing> rows =
                views(catalog, schema, views -> views.columns(like(table), like(column), new JdbcTypes(connection)));
        return merge(rows, answer.get(), List.of("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME"));
    }

    public @Nullable ResultSet primaryKeys(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, Answer answer)
            throws SQLException {
        List<Listing> rows = mayBeOurs(schema, table)
                ? views(catalog, null, views -> views.primaryKeys(Like.exactly(table)))
                : List.of();
        return merge(rows, answer.get(), List.of("TABLE_NAME"));
    }

    /** One side of a foreign key, as it is asked for; nulls leave it open. */
    public record Side(
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table) {
        public static final Side ANY = new Side(null, null, null);
    }

    public @Nullable ResultSet foreignKeys(Side parent, Side child, Answer answer) throws SQLException {
        List<Listing> rows = mayBeOurs(parent.schema, parent.table) && mayBeOurs(child.schema, child.table)
                ? views(
                        parent.catalog == null ? child.catalog : parent.catalog,
                        null,
                        views -> views.foreignKeys(Like.exactly(parent.table), Like.exactly(child.table)))
                : List.of();
        return merge(rows, answer.get(), List.of(child.table == null ? "FKTABLE_NAME" : "PKTABLE_NAME"));
    }

    public @Nullable ResultSet routines(
            Routines kind, @Nullable String catalog, @Nullable String schema, @Nullable String name, Answer answer)
            throws SQLException {
        return mergeRoutines(
                rows(catalog, schema, ours -> kind.rows(ours.database, like(name))), answer.get(), kind, false);
    }

    public @Nullable ResultSet routineColumns(
            Routines kind,
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String name,
            @Nullable String column,
            Answer answer)
            throws SQLException {
        List<Listing> rows = rows(
                catalog,
                schema,
                ours -> kind.columns(
                        ours.database, like(name), like(column), ours.rewriter.dialect(), new JdbcTypes(connection)));
        return mergeRoutines(rows, answer.get(), kind, true);
    }

    private @Nullable ResultSet mergeRoutines(
            List<Listing> rows, @Nullable ResultSet answer, Routines kind, boolean ofColumns) throws SQLException {
        if (rows.isEmpty() || answer == null || answer.getMetaData().getColumnCount() > 1) {
            return merge(rows, answer, kind.order());
        }
        answer.close();
        Statement statement = connection.createStatement();
        statement.closeOnCompletion();
        return merge(rows, statement.executeQuery(kind.standardResult(ofColumns)), kind.order());
    }

    private static boolean mayBeOurs(@Nullable String schema, @Nullable String table) {
        return Like.exactly(schema).test(Signature.SCHEMA)
                && (table == null || Patterns.ofView(table).isPresent());
    }

    private List<Listing> views(@Nullable String catalog, @Nullable String schema, Rows<Views> rows)
            throws SQLException {
        return rows(catalog, schema, ours -> {
            Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            try (ResultSet tables = real.getTables(ours.database, Signature.SCHEMA, "%", null)) {
                while (tables.next()) {
                    taken.add(tables.getString("TABLE_NAME"));
                }
            }
            return rows.of(new Views(ours.rewriter, ours.database, ours.objects, taken));
        });
    }

    /** A broken catalog fails only a question for our schema by name; the real tables can always be browsed. */
    private List<Listing> rows(@Nullable String catalog, @Nullable String schema, Rows<Schema> rows)
            throws SQLException {
        if (schema != null && !like(schema).test(Signature.SCHEMA)) {
            return List.of();
        }
        Optional<Rewriter> rewriter = session.freshRewriter();
        if (rewriter.isEmpty() || !Like.exactly(catalog).test(connection.getCatalog())) {
            return List.of();
        }
        try {
            Catalog known = rewriter.get().catalog();
            if (known.objects().names().isEmpty() && known.entities().names().isEmpty()) {
                return List.of();
            }
            names = rewriter.get().dialect().lexicon().transactSql()
                    ? String.CASE_INSENSITIVE_ORDER
                    : Comparator.naturalOrder();
            return rows.of(new Schema(
                    rewriter.get(), connection.getCatalog(), AvailablePattern.objects(known, Log::passedOver)));
        } catch (DlproxyException refusal) {
            if (Signature.SCHEMA.equalsIgnoreCase(schema)) {
                throw refusal.toSqlException();
            }
            Log.passedOver(refusal);
            return List.of();
        }
    }

    private Predicate<String> like(@Nullable String pattern) throws SQLException {
        return Like.of(pattern, real.getSearchStringEscape());
    }

    private @Nullable ResultSet merge(List<Listing> rows, @Nullable ResultSet answer, List<String> order)
            throws SQLException {
        return answer == null ? null : Merged.of(answer, rows, order, names);
    }
}
