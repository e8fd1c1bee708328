package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.dialect.Dialect;

/**
 * What a script is planned with.
 *
 * @param procedure its name, for the log
 * @param stored whether it becomes a stored procedure, and so runs after its tables may have changed
 */
public record LoadContext(Dialect dialect, Binder binder, String procedure, Options options, boolean stored) {
    public DataObject object(String name) {
        return binder.catalog().objects().get(name);
    }
}
