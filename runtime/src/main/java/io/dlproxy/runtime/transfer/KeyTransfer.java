package io.dlproxy.runtime.transfer;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.step.Step;
import io.dlproxy.runtime.execute.SqlExecutor;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Compares keys across two servers without trusting either to sort as the other does. Both sides stream, at once, into
 * hash partitions on disk. The few keys that are spelled differently go to the servers, and count as absent only if both
 * say so.
 */
public final class KeyTransfer {
    private final Step.TransferKeys step;
    private final SqlExecutor warehouse;
    private final RemoteKeys source;
    private final KeyCodec codec;

    private KeyTransfer(Step.TransferKeys step, SqlExecutor warehouse, RemoteKeys source) {
        this.step = step;
        this.warehouse = warehouse;
        this.source = source;
        this.codec = new KeyCodec(step.warehouse().key(), source.key());
    }

    /** {@code query} gives the warehouse's keys. */
    public static void run(Step.TransferKeys step, String query, SqlExecutor warehouse, Catalog catalog)
            throws SQLException {
        try (Connection connection = RemoteServer.connect(
                        catalog.connections().get(step.source().connection()));
                KeySpill ours = new KeySpill();
                KeySpill theirs = new KeySpill()) {
            KeyTransfer transfer = new KeyTransfer(
                    step, warehouse, RemoteKeys.open(connection, step, catalog, warehouse.cancellation()));
            transfer.read(query, ours, theirs);
            transfer.uploadDifference(ours, theirs);
            connection.rollback();
        } catch (IOException e) {
            throw DlproxyException.ofStatement(
                    "the keys could not be kept in a temporary file (" + e + "). Make room in java.io.tmpdir.");
        }
    }

    private void read(String query, KeySpill ours, KeySpill theirs) throws SQLException, IOException {
        try (Statement here = warehouse.createStatement();
                BackgroundQuery there = new BackgroundQuery(
                        source.server(),
                        source.query(),
                        rows -> codec.spill(rows, theirs, source.table().name().toString()))) {
            here.setFetchSize(BackgroundQuery.FETCH_SIZE);
            codec.spill(here.executeQuery(query), ours, "the warehouse table");
            there.await();
        }
    }

    private void uploadDifference(KeySpill ours, KeySpill theirs) throws SQLException, IOException {
        List<Column> columns = step.warehouse().key();
        List<List<Object>> absent = new ArrayList<>();
        List<List<Object>> added = new ArrayList<>();
        int batch = ValuesList.capacity(columns.size());
        for (int bucket = 0; bucket < KeySpill.BUCKETS; bucket++) {
            KeySpill.Difference difference = ours.compare(theirs, bucket);
            difference.onlyHere().forEach(key -> absent.add(codec.decode(key)));
            if (!codec.isExact()) {
                difference.onlyThere().forEach(key -> added.addAll(source.spellings(codec.decode(key))));
            }
            int least = bucket == KeySpill.BUCKETS - 1 ? 1 : batch;
            while (absent.size() >= least) {
                upload(Step.TransferKeys.WAREHOUSE, source.absentOf(take(absent, batch), columns));
            }
            while (added.size() >= least) {
                upload(Step.TransferKeys.SOURCE, take(added, batch));
            }
        }
    }

    private static List<List<Object>> take(List<List<Object>> keys, int most) {
        List<List<Object>> tail = keys.subList(Math.max(0, keys.size() - most), keys.size());
        List<List<Object>> taken = new ArrayList<>(tail);
        tail.clear();
        return taken;
    }

    private void upload(int side, List<List<Object>> keys) throws SQLException {
        if (!keys.isEmpty()) {
            String sql = "INSERT INTO "
                    + step.into().name().format(warehouse.dialect().syntax()::quote) + " VALUES "
                    + ValuesList.of(keys, place -> String.valueOf(side));
            try (PreparedStatement statement = ValuesList.prepare(warehouse, sql, keys)) {
                statement.execute();
            }
        }
    }
}
