package io.dlproxy.runtime.session;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.OldName;
import io.dlproxy.catalog.Section;
import io.dlproxy.catalog.bound.Discovery;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.rewriter.OldNames;
import io.dlproxy.rewriter.Rewriter;
import io.dlproxy.runtime.support.JdbcMetadata;
import io.dlproxy.runtime.support.Log;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A connection's catalog: its file, or without one what discovery finds. */
final class CatalogLoader implements Rewriter.CatalogSource {
    private static final Map<Section<OldName>, OldNames> INDEXED =
            Collections.synchronizedMap(new java.util.WeakHashMap<>());

    private final Connection connection;
    private final @Nullable String file;
    private final OldNames oldNames;
    private final OwnDatabase ownDatabase;
    private @Nullable Catalog catalog;

    CatalogLoader(Connection connection, @Nullable String file) {
        this(
                connection,
                file,
                () -> null,
                file == null ? OldNames.NONE : INDEXED.computeIfAbsent(views(file), OldNames::new));
    }

    /** Asking may cost a query, which fails in an aborted transaction, so it waits until an old name needs it. */
    @FunctionalInterface
    interface OwnDatabase {
        @Nullable
        String name() throws SQLException;
    }

    private CatalogLoader(Connection connection, @Nullable String file, OwnDatabase ownDatabase, OldNames oldNames) {
        this.ownDatabase = ownDatabase;
        this.connection = connection;
        this.file = file;
        this.oldNames = oldNames;
    }

    /** One that reads the catalog anew, once, and has this {@link #ownDatabase}. */
    CatalogLoader afresh(Connection on, OwnDatabase database) {
        return new CatalogLoader(on, file, database, oldNames);
    }

    /** While the file is broken, the names that it last had stay known: reading one fails, and does not get the old table. */
    private static Section<OldName> views(String file) {
        try {
            return CatalogFile.read(file).views();
        } catch (DlproxyException refusal) {
            Log.passedOver(refusal);
            return CatalogFile.lastRead(file).map(Catalog::views).orElse(Catalog.NO_VIEWS);
        }
    }

    @Override
    public Catalog read(Definitions definitions) throws SQLException {
        if (catalog == null) {
            catalog = file == null ? Discovery.discover(definitions) : CatalogFile.read(file);
        }
        return catalog;
    }

    @Override
    public OldNames oldNames() {
        return oldNames;
    }

    @Override
    public @Nullable String ownDatabase() throws SQLException {
        return ownDatabase.name();
    }

    @Override
    public boolean hasSchema(String schema) throws SQLException {
        try (ResultSet schemas = connection.getMetaData().getSchemas(connection.getCatalog(), null)) {
            while (schemas.next()) {
                if (schema.equalsIgnoreCase(schemas.getString(1))) {
                    return true;
                }
            }
            return false;
        }
    }

    @Override
    public List<String> searchPath() throws SQLException {
        return JdbcMetadata.definitions(JdbcMetadata.dialect(connection), connection)
                .searchPath();
    }
}
