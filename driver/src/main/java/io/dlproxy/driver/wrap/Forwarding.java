package io.dlproxy.driver.wrap;

import java.sql.SQLException;
import java.sql.Wrapper;

/**
 * A wrapper whose unwritten methods the build generates, in a subclass: each calls the same method of the field
 * that holds the real object, and passes the result through a {@code wrap} method if there is one for its type. The build also gives
 * the {@code native} method {@code of} its body, which constructs that subclass.
 */
public abstract class Forwarding implements Wrapper {
    Forwarding() {}

    abstract Wrapper real();

    @Override
    public final <T> T unwrap(Class<T> type) throws SQLException {
        return Wrappers.unwrap(this, real(), type);
    }

    @Override
    public final boolean isWrapperFor(Class<?> type) throws SQLException {
        return Wrappers.isWrapperFor(this, real(), type);
    }

    /** Not the real object's text, which may show a URL or bound values. */
    @Override
    public final String toString() {
        return "dlproxy(" + real().getClass().getName() + ")@" + Integer.toHexString(hashCode());
    }
}
