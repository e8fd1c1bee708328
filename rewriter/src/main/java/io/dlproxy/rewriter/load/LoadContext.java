package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.ddl.Evolution;
import io.dlproxy.rewriter.dialect.Dialect;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * What a script is planned with.
 *
 * @param procedure its name, for the log
 * @param stored whether it becomes a stored procedure, and so runs after its tables may have changed
 * @param evolution what it is to do to its tables first; {@code binder} shows them as they will then be
 */
public record LoadContext(
        Dialect dialect,
        Binder binder,
        String procedure,
        Options options,
        boolean stored,
        @Nullable Evolution evolution) {
    public LoadContext(Dialect dialect, Binder binder, String procedure, Options options, boolean stored) {
        this(dialect, binder, procedure, options, stored, null);
    }

    /** Adds some of an object's tables to an evolution. */
    @FunctionalInterface
    public interface Tables {
        void addTo(Evolution evolution, DataObject object) throws SQLException;
    }

    public DataObject object(String name) {
        return binder.catalog().objects().get(name);
    }

    /** For a load that has these tables follow their source, if the object says so. A stored procedure cannot plan, and never does. */
    public LoadContext evolving(String name, Tables tables) throws SQLException {
        DataObject object = object(name);
        if (stored || !object.conventions().evolve()) {
            return this;
        }
        Evolution planned = evolution(dialect, binder);
        tables.addTo(planned, object);
        return new LoadContext(dialect, planned.binder(), procedure, options, false, planned);
    }

    /** An empty evolution that knows from the log which columns were dropped before. */
    public static Evolution evolution(Dialect dialect, Binder binder) {
        return new Evolution(dialect, binder, new LoggedDrops(dialect, binder.definitions()));
    }
}
