package io.dlproxy.runtime.connect;

import java.sql.Connection;
import java.sql.SQLException;

/** How the driver and the agent tell each other things. They share no class, as the agent has its own copy of each. */
public final class AgentProtocol {
    /** The system property that is set while the agent runs, to the path of its catalog. */
    public static final String PROPERTY = "io.dlproxy.agent";

    /** Given to {@code nativeSQL}, turns the agent off on that connection. */
    public static final String LEAVE_ALONE = "-- this connection is dlproxy's own";

    private AgentProtocol() {}

    /** Keeps the agent from rewriting again what dlproxy itself sends on this connection. */
    public static void leaveAlone(Connection connection) {
        try {
            if (System.getProperty(PROPERTY) != null) {
                connection.nativeSQL(LEAVE_ALONE);
            }
        } catch (SQLException notMicrosofts) {
            // The agent touches no other driver.
        }
    }
}
