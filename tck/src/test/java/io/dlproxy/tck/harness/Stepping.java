package io.dlproxy.tck.harness;

import io.dlproxy.driver.wrap.ConnectionWrapper;
import io.dlproxy.runtime.connect.ConnectionSpec;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Lets a test act between the steps of a load. */
public final class Stepping {
    private Stepping() {}

    @FunctionalInterface
    public interface Listener {
        void before(String sql) throws Exception;
    }

    /** Our connection over the real one, on which the listener hears of each plain statement, and of each COMMIT. */
    public static Connection wrap(Db db, Connection real, Listener listener) throws SQLException {
        InvocationHandler connection = (self, method, arguments) -> {
            if (method.getName().equals("commit")) {
                listener.before("COMMIT");
            }
            Object result = call(real, method, arguments);
            return !method.getName().equals("createStatement")
                    ? result
                    : proxy(Statement.class, (statement, asked, values) -> {
                        if (asked.getName().startsWith("execute")) {
                            listener.before((String) values[0]);
                        }
                        return call(result, asked, values);
                    });
        };
        return ConnectionWrapper.around(proxy(Connection.class, connection), ConnectionSpec.of(db.url(), null));
    }

    public static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Stepping.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
