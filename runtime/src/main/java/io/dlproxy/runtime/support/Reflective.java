package io.dlproxy.runtime.support;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Dynamic proxies, for the few statements whose calls all need the same change. */
public final class Reflective {
    private Reflective() {}

    public static <T> T proxy(Class<T> type, InvocationHandler handler) {
        ClassLoader loader =
                type.getName().startsWith("java.") ? Reflective.class.getClassLoader() : type.getClassLoader();
        return type.cast(Proxy.newProxyInstance(loader, new Class<?>[] {type}, handler));
    }

    /** Calls the method, and throws what it throws. */
    public static @Nullable Object call(Object target, Method method, @Nullable Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
