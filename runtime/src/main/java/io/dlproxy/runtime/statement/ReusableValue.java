package io.dlproxy.runtime.statement;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.Calendar;
import java.util.Date;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A parameter's value, for binding more than once. A stream can be read only once, and an array or a date be reused. */
final class ReusableValue {
    private ReusableValue() {}

    static Supplier<@Nullable Object> of(@Nullable Object value) throws SQLException {
        try {
            if (value instanceof InputStream stream) {
                byte[] bytes = stream.readAllBytes();
                return () -> new ByteArrayInputStream(bytes);
            }
            if (value instanceof Reader reader) {
                StringWriter text = new StringWriter();
                reader.transferTo(text);
                return () -> new StringReader(text.toString());
            }
        } catch (IOException e) {
            throw ParameterText.unreadable(e);
        }
        Object kept = copy(value);
        return () -> kept;
    }

    @SuppressWarnings("JavaUtilDate") // JDBC's own types are dates
    private static @Nullable Object copy(@Nullable Object value) {
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        if (value instanceof Calendar calendar) {
            return calendar.clone();
        }
        return value instanceof Date date ? date.clone() : value;
    }
}
