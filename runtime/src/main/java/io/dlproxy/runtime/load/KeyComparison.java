package io.dlproxy.runtime.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.OtherServer;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Preconditions.Access;
import io.dlproxy.rewriter.dialect.Preconditions.Use;
import io.dlproxy.rewriter.load.Step.CompareKeys;
import io.dlproxy.runtime.connect.ConnectionSpec;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Compares keys across two servers without trusting either to sort as the other does. Both sides stream, at once, into
 * spills. The few keys that are spelled differently go to the servers, and count as absent only if both say so.
 */
final class KeyComparison {
    private static final int FETCH_SIZE = 20_000;

    /** Below SQL Server's limits of 2,100 parameters and 1,000 rows of values. */
    private static final int MAX_PARAMETERS = 1000;

    private final Runner runner;
    private final Connection warehouse;
    private final CompareKeys step;
    private final DataObject object;

    KeyComparison(Runner runner, Connection warehouse, CompareKeys step) {
        this.runner = runner;
        this.warehouse = warehouse;
        this.step = step;
        this.object = step.object();
    }

    private record Source(Connection connection, Dialect dialect, Table table, List<Column> key) {
        String name() {
            return table.name().format(dialect.syntax()::quote);
        }

        String name(Column column) {
            return dialect.syntax().quote(column.name());
        }
    }

    void run(Catalog catalog) throws SQLException {
        io.dlproxy.catalog.Source.Remote declared = (io.dlproxy.catalog.Source.Remote) requireNonNull(object.source());
        OtherServer server = catalog.connections().get(declared.connection());
        try (Connection connection = connect(server);
                KeySpill ours = new KeySpill();
                KeySpill theirs = new KeySpill()) {
            limitSilence(connection);
            String product = connection.getMetaData().getDatabaseProductName();
            Dialect dialect = Dialect.of(product)
                    .orElseThrow(() -> object.refuse(
                            "its source is on " + product + ". Name one on SQL Server, PostgreSQL or DuckDB."));
            Definitions definitions = JdbcMetadata.definitions(dialect, connection);
            Table table = new Binder(catalog, definitions).table(object::refuse, declared.table(), "source");
            Source source = new Source(connection, dialect, table, Binder.sourceKey(object, step.keyNames(), table));
            KeyCodec codec = new KeyCodec(step.key(), source.key);
            connection.setAutoCommit(false); // PostgreSQL streams only then
            Use use = new Use(table, Access.READ, source.key);
            for (String query : dialect.commands().preconditions(definitions).queries(List.of(use))) {
                runner.check(connection, query);
            }
            read(source, codec, ours, theirs);
            compare(source, codec, ours, theirs);
            connection.rollback();
        } catch (IOException e) {
            throw DlproxyException.ofStatement(
                    "the keys could not be kept in a temporary file (" + e + "). Make room in java.io.tmpdir.");
        }
    }

    /** DuckDB opens a file that this process has open already only under the same settings. */
    private static Connection connect(OtherServer server) throws SQLException {
        try {
            return ConnectionSpec.of(server.url(), server.login()).streaming().connectReal();
        } catch (SQLException error) {
            if (!String.valueOf(error.getMessage()).contains("with a different configuration")) {
                throw error;
            }
            return ConnectionSpec.of(server.url(), server.login()).connectReal();
        }
    }

    /** A query timeout needs a server that answers, so the load's also bounds each wait for the network. */
    private void limitSilence(Connection source) throws SQLException {
        int seconds = runner.secondsLeft();
        try {
            if (seconds > 0) {
                source.setNetworkTimeout(Runnable::run, (int) Math.min(1000L * seconds, Integer.MAX_VALUE));
            }
        } catch (SQLFeatureNotSupportedException embedded) {
            // There is no network to wait for.
        }
    }

    private void read(Source source, KeyCodec codec, KeySpill ours, KeySpill theirs) throws SQLException, IOException {
        String columns = source.key.stream().map(source::name).collect(joining(", "));
        try (Statement there = source.connection.createStatement();
                Statement here = runner.watched(warehouse.createStatement())) {
            there.setFetchSize(FETCH_SIZE);

            here.setFetchSize(FETCH_SIZE);
            FutureTask<Boolean> reading = new FutureTask<>(() -> {
                codec.spill(
                        there.executeQuery("SELECT " + columns + " FROM " + source.name()),
                        theirs,
                        source.table.name().toString());
                return true;
            });
            Thread reader = new Thread(reading, "dlproxy-source-keys");
            reader.setDaemon(true);
            reader.start();
            try {
                codec.spill(here.executeQuery(step.sql()), ours, "the warehouse table");
                await(reading, source.dialect);
            } finally {
                if (reading.cancel(true)) {
                    stop(there, source.connection);
                }
                join(reader);
            }
        }
    }

    private void await(Future<?> reading, Dialect source) throws SQLException, IOException {
        while (true) {
            try {
                reading.get(50, TimeUnit.MILLISECONDS);
                return;
            } catch (TimeoutException stillReading) {
                runner.secondsLeft();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof IOException noRoom) {
                    throw noRoom;
                }
                throw e.getCause() instanceof SQLException error
                        ? Runner.plain(source, error)
                        : new SQLException(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw ErrorCode.CANCELLED.exception("the load was interrupted before its end.", e);
            }
        }
    }

    /** Cancelling frees the server, and aborting frees a reader whose server no longer answers. */
    private static void stop(Statement statement, Connection connection) {
        try {
            try {
                statement.cancel();
            } finally {
                connection.abort(Runnable::run);
            }
        } catch (SQLException closedOrEmbedded) {
            // The failure that led here is the one to report.
        }
    }

    private static void join(Thread reader) {
        try {
            reader.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void compare(Source source, KeyCodec codec, KeySpill ours, KeySpill theirs)
            throws SQLException, IOException {
        List<List<Object>> absent = new ArrayList<>();
        List<List<Object>> added = new ArrayList<>();
        int batch = MAX_PARAMETERS / (step.key().size() + 1);
        for (int bucket = 0; bucket < KeySpill.BUCKETS; bucket++) {
            KeySpill.Difference difference = ours.compare(theirs, bucket);
            difference.onlyHere().forEach(key -> absent.add(codec.decode(key)));
            if (!codec.isExact()) {
                difference.onlyThere().forEach(key -> added.addAll(spellings(source, codec.decode(key))));
            }
            int least = bucket == KeySpill.BUCKETS - 1 ? 1 : batch;
            while (absent.size() >= least) {
                upload(CompareKeys.WAREHOUSE, unknownTo(source, take(absent, batch)));
            }
            while (added.size() >= least) {
                upload(CompareKeys.SOURCE, take(added, batch));
            }
        }
    }

    private static List<List<Object>> take(List<List<Object>> keys, int most) {
        List<List<Object>> tail = keys.subList(Math.max(0, keys.size() - most), keys.size());
        List<List<Object>> taken = new ArrayList<>(tail);
        tail.clear();
        return taken;
    }

    /** A source's key as it came, and as a warehouse may have stored it: without padding, and a UUID in either case. */
    private static Set<List<Object>> spellings(Source source, List<Object> key) {
        Set<List<Object>> spellings = new LinkedHashSet<>(List.of(key));
        for (boolean upper : List.of(true, false)) {
            spellings.add(IntStream.range(0, key.size())
                    .mapToObj(i -> {
                        ColumnType type = source.key.get(i).type();
                        if (key.get(i) instanceof String text && type.kind() == Kind.UUID) {
                            return upper ? text.toUpperCase(Locale.ROOT) : Names.fold(text);
                        }
                        return key.get(i) instanceof String text && type.isPadded() ? text.stripTrailing() : key.get(i);
                    })
                    .toList());
        }
        return spellings;
    }

    /** The keys that the source does not have under its own collation either. */
    private List<List<Object>> unknownTo(Source source, List<List<Object>> keys) throws SQLException {
        List<Column> key = source.key;
        boolean alike = IntStream.range(0, key.size())
                .allMatch(i ->
                        key.get(i).type().kind() == step.key().get(i).type().kind());
        if (!alike || key.stream().allMatch(column -> column.type().collation() == null)) {
            return keys;
        }
        List<String> names = new ArrayList<>();
        List<String> terms = new ArrayList<>();
        for (Column column : key) {
            String name = "key_" + names.size();
            String collation = column.type().collation();
            names.add(name);
            terms.add("s." + source.name(column) + " = "
                    + switch (column.type().kind()) {
                        case TEXT -> "k." + name + (collation == null ? "" : " COLLATE " + collation);
                        case BINARY -> "k." + name;
                        default -> "CAST(k." + name + " AS " + column.type().declaration() + ")";
                    });
        }
        String sql = "SELECT k.place FROM (VALUES " + rows(keys, Integer::toString) + ") AS k (place, "
                + String.join(", ", names) + ")" + " WHERE NOT EXISTS (SELECT 1 FROM " + source.name() + " AS s WHERE "
                + String.join(" AND ", terms) + ")";
        try (PreparedStatement statement = bind(source.connection, sql, keys);
                ResultSet places = statement.executeQuery()) {
            List<List<Object>> unknown = new ArrayList<>();
            while (places.next()) {
                unknown.add(keys.get(places.getInt(1)));
            }
            return unknown;
        }
    }

    private void upload(int side, List<List<Object>> keys) throws SQLException {
        if (!keys.isEmpty()) {
            try (PreparedStatement statement = bind(
                    warehouse,
                    "INSERT INTO " + step.into() + " VALUES " + rows(keys, place -> String.valueOf(side)),
                    keys)) {
                statement.execute();
            }
        }
    }

    private static String rows(List<List<Object>> keys, IntFunction<String> first) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> "(" + first.apply(i) + ", ?".repeat(keys.get(i).size()) + ")")
                .collect(joining(", "));
    }

    private PreparedStatement bind(Connection connection, String sql, List<List<Object>> keys) throws SQLException {
        PreparedStatement statement = runner.watched(connection.prepareStatement(sql));
        Dialect dialect = JdbcMetadata.dialect(connection);
        int index = 0;
        for (List<Object> key : keys) {
            for (Object part : key) {
                if (part instanceof String text) {
                    JdbcMetadata.bindText(dialect, statement, ++index, text);
                } else {
                    statement.setObject(++index, part);
                }
            }
        }
        return statement;
    }
}
