package io.dlproxy.driver;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A stand-in for a real driver's objects, which notes each call and answers with further stand-ins. */
public final class Recorder implements InvocationHandler {
    public final List<Call> calls = new ArrayList<>();
    public boolean answersNull;

    public record Call(Method method, List<Object> arguments) {}

    public <T> T make(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {type}, this));
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
        calls.add(new Call(method, arguments == null ? List.of() : Arrays.asList(arguments.clone())));
        Class<?> type = method.getReturnType();
        if (type.isPrimitive()) {
            return type == void.class
                    ? null
                    : java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(type, 1), 0);
        }
        if (answersNull) {
            return null;
        }
        if (type == Object.class) {
            return make(ResultSet.class); // a cursor
        }
        return type.isInterface() ? make(type) : type == String.class ? "Otherbase" : null;
    }
}
