package io.dlproxy.driver.result;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the getters of a result do with values of our own. */
public final class Getters {
    private Getters() {}

    /** The type that the caller of a getter asks for. */
    public static Class<?> requestedType(Method getter, @Nullable Object[] arguments) {
        return arguments[arguments.length - 1] instanceof Class<?> asked ? asked : getter.getReturnType();
    }

    public static void checkIndex(int index, int count) throws SQLException {
        if (index < 1 || index > count) {
            throw ErrorCode.INVALID_INDEX.exception("there is no column " + index + ". This result has " + count + ".");
        }
    }

    /** The value as the getter with this result type gives it. */
    public static @Nullable Object convert(@Nullable Object value, Class<?> type) throws SQLException {
        if (value == null) {
            return type.isPrimitive()
                    ? java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(type, 1), 0)
                    : null;
        }
        if (type.isInstance(value) || type == String.class) {
            return type == String.class ? value.toString() : value;
        }
        String name = Names.fold(type.getSimpleName());
        if (name.equals("boolean")) {
            return !Set.of("0", "NO").contains(value.toString());
        }
        Number number = value instanceof Number given ? given : null;
        Object converted = number == null
                ? null
                : switch (name) {
                    case "byte" -> number.byteValue();
                    case "short" -> number.shortValue();
                    case "int", "integer" -> number.intValue();
                    case "long" -> number.longValue();
                    case "float" -> number.floatValue();
                    case "double" -> number.doubleValue();
                    case "biginteger" -> BigInteger.valueOf(number.longValue());
                    case "bigdecimal" -> BigDecimal.valueOf(number.longValue());
                    default -> null;
                };
        if (converted == null) {
            throw ErrorCode.INVALID_GETTER.exception(
                    "this column is no " + type.getSimpleName() + ". Read it with getString or getObject.");
        }
        return converted;
    }
}
