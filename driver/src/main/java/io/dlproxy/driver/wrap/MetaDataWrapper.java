package io.dlproxy.driver.wrap;

import io.dlproxy.driver.browse.Browser;
import io.dlproxy.driver.browse.Browser.Side;
import io.dlproxy.driver.browse.Routines;
import io.dlproxy.runtime.connect.JdbcUrl;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The real metadata with the schema {@code dlproxy} merged in, and with nothing raw and no secret in it. */
abstract class MetaDataWrapper extends Forwarding implements DatabaseMetaData {
    final DatabaseMetaData real;
    private final ConnectionWrapper connection;

    MetaDataWrapper(DatabaseMetaData real, ConnectionWrapper connection) {
        this.real = real;
        this.connection = connection;
    }

    static native MetaDataWrapper of(DatabaseMetaData real, ConnectionWrapper connection);

    @Override
    final DatabaseMetaData real() {
        return real;
    }

    final @Nullable ResultSet wrap(@Nullable ResultSet rows) {
        return rows == null ? null : ResultSetWrapper.of(rows, connection, null);
    }

    final @Nullable Connection wrap(@Nullable Connection owner) {
        return owner == null ? null : connection;
    }

    /** The real URL, by which tools choose their dialect. */
    @Override
    public @Nullable String getURL() throws SQLException {
        String url = real.getURL();
        return url == null ? null : new JdbcUrl(url).withoutSecrets();
    }

    private Browser browser() {
        return new Browser(connection.real, real, connection.session);
    }

    @Override
    public @Nullable ResultSet getSchemas() throws SQLException {
        return wrap(browser().schemas(null, null, () -> real.getSchemas()));
    }

    @Override
    public @Nullable ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) throws SQLException {
        return wrap(browser().schemas(catalog, schema, () -> real.getSchemas(catalog, schema)));
    }

    @Override
    public @Nullable ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, String @Nullable [] types)
            throws SQLException {
        return wrap(
                browser().tables(catalog, schema, table, types, () -> real.getTables(catalog, schema, table, types)));
    }

    @Override
    public @Nullable ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        return wrap(browser()
                .columns(catalog, schema, table, column, () -> real.getColumns(catalog, schema, table, column)));
    }

    @Override
    public @Nullable ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, @Nullable String table)
            throws SQLException {
        return wrap(browser().primaryKeys(catalog, schema, table, () -> real.getPrimaryKeys(catalog, schema, table)));
    }

    @Override
    public @Nullable ResultSet getImportedKeys(
            @Nullable String catalog, @Nullable String schema, @Nullable String table) throws SQLException {
        return wrap(browser()
                .foreignKeys(
                        Side.ANY,
                        new Side(catalog, schema, table),
                        () -> real.getImportedKeys(catalog, schema, table)));
    }

    @Override
    public @Nullable ResultSet getExportedKeys(
            @Nullable String catalog, @Nullable String schema, @Nullable String table) throws SQLException {
        return wrap(browser()
                .foreignKeys(
                        new Side(catalog, schema, table),
                        Side.ANY,
                        () -> real.getExportedKeys(catalog, schema, table)));
    }

    @Override
    public @Nullable ResultSet getCrossReference(
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            @Nullable String parent,
            @Nullable String catalog,
            @Nullable String schema,
            @Nullable String table)
            throws SQLException {
        return wrap(browser()
                .foreignKeys(
                        new Side(parentCatalog, parentSchema, parent),
                        new Side(catalog, schema, table),
                        () -> real.getCrossReference(parentCatalog, parentSchema, parent, catalog, schema, table)));
    }

    @Override
    public @Nullable ResultSet getFunctions(@Nullable String catalog, @Nullable String schema, @Nullable String name)
            throws SQLException {
        return wrap(browser()
                .routines(Routines.FUNCTION, catalog, schema, name, () -> real.getFunctions(catalog, schema, name)));
    }

    @Override
    public @Nullable ResultSet getFunctionColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String name, @Nullable String column)
            throws SQLException {
        return wrap(browser()
                .routineColumns(
                        Routines.FUNCTION,
                        catalog,
                        schema,
                        name,
                        column,
                        () -> real.getFunctionColumns(catalog, schema, name, column)));
    }

    @Override
    public @Nullable ResultSet getProcedures(@Nullable String catalog, @Nullable String schema, @Nullable String name)
            throws SQLException {
        return wrap(browser()
                .routines(Routines.PROCEDURE, catalog, schema, name, () -> real.getProcedures(catalog, schema, name)));
    }

    @Override
    public @Nullable ResultSet getProcedureColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String name, @Nullable String column)
            throws SQLException {
        return wrap(browser()
                .routineColumns(
                        Routines.PROCEDURE,
                        catalog,
                        schema,
                        name,
                        column,
                        () -> real.getProcedureColumns(catalog, schema, name, column)));
    }
}
