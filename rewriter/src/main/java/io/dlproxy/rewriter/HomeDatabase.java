package io.dlproxy.rewriter;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.OldName;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Definitions;
import java.sql.SQLException;

/**
 * The database to which an old name belongs if it names none: the one with its object's PSA. In doubt the name counts
 * as old, since that ends in an error at worst, where the other choice reads a frozen table in silence.
 */
record HomeDatabase(Definitions definitions, Rewriter.CatalogSource source, OldName entry, DataObject object) {
    /** Whether the old name replaces this table, which is named in full. */
    boolean holds(TableName table) throws SQLException {
        String database = requireNonNull(table.database());
        boolean current = database.equalsIgnoreCase(definitions.currentDatabase());
        TableName psa = object.psa() != null || object.warehouse().isEmpty()
                ? object.psa()
                : object.warehouse().get(0).table();
        if (psa == null) {
            return current;
        }
        boolean own = database.equalsIgnoreCase(source.ownDatabase());
        if (psa.database() != null && (own || !database.equalsIgnoreCase(psa.database()))) {
            return own || (current && isFree(table));
        }
        if (current) {
            return exists(psa) || mayHide(psa, table, own) || isFree(table);
        }
        if (psa.database() != null) {
            return exists(psa);
        }
        if (!exists(new TableName(database, psa.schema(), psa.name()))) {
            return false;
        }
        throw entry.place()
                .refuse(table + " is an old name in another database than the current one, where " + psa
                        + " would be looked for. Connect to " + database + ", or name the database in `psa:`.");
    }

    /** SQL Server shows a login no table that it may not read, so the PSA's schema must do as a sign of it. */
    private boolean mayHide(TableName psa, TableName table, boolean own) throws SQLException {
        String schema = psa.schema();
        return (schema == null || schema.equalsIgnoreCase(table.schema())) ? own : source.hasSchema(schema);
    }

    /** Whether the current database has nothing under that name for the old name to hide. */
    private boolean isFree(TableName table) throws SQLException {
        return !definitions.exists(table.withoutDatabase());
    }

    private boolean exists(TableName table) throws SQLException {
        return definitions.table(table).isPresent();
    }
}
