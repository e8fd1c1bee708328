package io.dlproxy.driver.browse;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One row of ours, by the labels of its columns in upper case. Any other column of the result is NULL in it. */
final class Listing {
    private final Map<String, Object> values = new HashMap<>();

    Listing with(String label, @Nullable Object value) {
        if (value != null) {
            values.put(label, value);
        }
        return this;
    }

    @Nullable
    Object get(String label) {
        return values.get(label);
    }

    /** The value as the getter with this result type gives it. */
    static @Nullable Object convert(@Nullable Object value, Class<?> type) throws SQLException {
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
