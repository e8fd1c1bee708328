package io.dlproxy.tck.harness;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A login that may use the test's schemas, and has no right on any table. */
public final class Guest implements AutoCloseable {
    private static final String PASSWORD = "Guest-of-the-suite-1";

    public final String name = "dlproxy_guest_" + System.nanoTime();
    private final Db db;
    private final List<Connection> opened = new ArrayList<>();
    private final List<String> revokes = new ArrayList<>();

    public Guest(Db db) throws SQLException {
        this.db = db;
        if (db.is(Engine.POSTGRESQL)) {
            db.run(
                    "CREATE ROLE " + name + " LOGIN PASSWORD '" + PASSWORD + "'",
                    "GRANT USAGE ON SCHEMA " + String.join(", ", Server.SCHEMAS) + " TO " + name);
        } else {
            db.run(
                    "CREATE LOGIN " + name + " WITH PASSWORD = '" + PASSWORD + "'",
                    "CREATE USER " + name + " FOR LOGIN " + name);
            if (!db.isBabelfish()) {
                db.run("GRANT VIEW DEFINITION TO " + name);
            }
        }
    }

    /** Lets it use those of dlproxy's own tables that exist. */
    public void grantOwnTables() throws SQLException {
        if (db.is(Engine.POSTGRESQL)) {
            db.run(
                    "GRANT USAGE ON SCHEMA dlproxy TO " + name,
                    "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA dlproxy TO " + name);
        } else if (db.isBabelfish()) { // it cannot drop a user who has a grant on a schema
            grantUntilClosed("UPDATE ON dlproxy.load_id");
            for (String table : db.rows("SELECT name FROM sys.tables WHERE schema_id = SCHEMA_ID('dlproxy')")) {
                grantUntilClosed("SELECT, INSERT, UPDATE, DELETE ON dlproxy." + table);
            }
        } else {
            db.run("GRANT SELECT, INSERT, UPDATE, DELETE ON SCHEMA::dlproxy TO " + name);
        }
    }

    private void grantUntilClosed(String rights) throws SQLException {
        db.run("GRANT " + rights + " TO " + name);
        revokes.add("REVOKE " + rights + " FROM " + name);
    }

    /** The URL with this login in place of its own. */
    public String url(String url) {
        return db.is(Engine.POSTGRESQL)
                ? url + (url.contains("?") ? "&" : "?") + "user=" + name + "&password=" + PASSWORD
                : url.replaceAll("(?i);(user(name)?|password)=(\\{[^}]*}|[^;]*)", "") + ";user=" + name + ";password="
                        + PASSWORD;
    }

    public Connection connect() throws SQLException {
        opened.add(db.connect(url(db.url())));
        return opened.get(opened.size() - 1);
    }

    @Override
    public void close() throws SQLException {
        for (Connection connection : opened) {
            connection.close();
        }
        if (db.is(Engine.POSTGRESQL)) {
            db.run("DROP OWNED BY " + name + " CASCADE", "DROP ROLE " + name);
        } else {
            db.run(revokes.toArray(String[]::new));
            db.run("DROP USER " + name);
            Await.until("the guest's session to end", Duration.ofSeconds(5), this::dropLogin);
        }
    }

    /** The server ends a session a moment after its connection has closed. */
    private boolean dropLogin() throws SQLException {
        try {
            db.run("DROP LOGIN " + name);
            return true;
        } catch (SQLException refused) {
            if (refused.getMessage().contains("currently logged in")) {
                return false;
            }
            throw refused;
        }
    }
}
