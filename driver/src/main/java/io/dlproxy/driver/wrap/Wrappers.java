package io.dlproxy.driver.wrap;

import io.dlproxy.catalog.DlproxyException;
import java.sql.SQLException;
import java.sql.Wrapper;
import org.jspecify.annotations.Nullable;

/** {@code unwrap} gives the wrapper for JDBC's own types, and the real object for a vendor's. */
public final class Wrappers {
    private Wrappers() {}

    public static <T> T unwrap(Object wrapper, @Nullable Wrapper real, Class<T> type) throws SQLException {
        if (type.isInstance(wrapper)) {
            return type.cast(wrapper);
        }
        if (real == null || isJdbc(type)) {
            throw DlproxyException.ofStatement("this object wraps no " + type.getName() + ". Ask isWrapperFor first.")
                    .toSqlException();
        }
        return type.isInstance(real) ? type.cast(real) : real.unwrap(type);
    }

    public static boolean isWrapperFor(Object wrapper, @Nullable Wrapper real, Class<?> type) throws SQLException {
        return type.isInstance(wrapper)
                || (real != null && !isJdbc(type) && (type.isInstance(real) || real.isWrapperFor(type)));
    }

    private static boolean isJdbc(Class<?> type) {
        return type.getPackageName().equals("java.sql");
    }
}
