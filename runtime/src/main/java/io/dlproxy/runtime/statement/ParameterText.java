package io.dlproxy.runtime.statement;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.rewriter.lexer.Moments;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The text of a bound value, as JDBC defines its setters. Drivers differ on time zones, so moments are read here for all. */
public final class ParameterText {
    private ParameterText() {}

    /** From a setter's name and its arguments: the index, the value, and perhaps a calendar or a length. */
    public static @Nullable String of(String setter, @Nullable Object[] arguments) throws SQLException {
        Object value = setter.equals("setNull") ? null : arguments[1];
        Object third = arguments.length > 2 ? arguments[2] : null;
        try {
            if (value instanceof Reader || value instanceof InputStream || value instanceof Clob) {
                String text = read(value);
                return third instanceof Number length && setter.endsWith("Stream") && length.longValue() < text.length()
                        ? text.substring(0, Math.max(0, length.intValue()))
                        : text;
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        if (value instanceof Calendar calendar) {
            return wallClock(calendar.getTime(), calendar.getTimeZone());
        }
        if (value instanceof Date date) {
            return wallClock(date, third instanceof Calendar calendar ? calendar.getTimeZone() : TimeZone.getDefault());
        }
        if (value instanceof TemporalAccessor instant && instant.isSupported(ChronoField.INSTANT_SECONDS)) {
            return Moments.format(LocalDateTime.ofInstant(Instant.from(instant), ZoneOffset.UTC)) + "Z";
        }
        if (value instanceof byte[]) {
            throw DlproxyException.ofStatement(
                            "parameter " + arguments[0] + " cannot be bytes. Set a text, a number or a moment.")
                    .toSqlException();
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value == null ? null : value.toString();
    }

    static SQLException unreadable(IOException e) {
        return ErrorCode.INVALID_VALUE.exception("the parameter's stream could not be read (" + e + ").", e);
    }

    private static String read(Object value) throws IOException, SQLException {
        if (value instanceof InputStream bytes) {
            return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
        }
        StringWriter text = new StringWriter();
        (value instanceof Clob clob ? clob.getCharacterStream() : (Reader) value).transferTo(text);
        return text.toString();
    }

    /** What a clock in that zone shows. Before 1582, only the old calendar classes give the fields that the caller set. */
    private static String wallClock(Date date, TimeZone zone) {
        Calendar fields = new GregorianCalendar(zone);
        fields.setTime(date);
        LocalDateTime moment = LocalDateTime.of(
                fields.get(Calendar.YEAR),
                fields.get(Calendar.MONTH) + 1,
                fields.get(Calendar.DAY_OF_MONTH),
                fields.get(Calendar.HOUR_OF_DAY),
                fields.get(Calendar.MINUTE),
                fields.get(Calendar.SECOND),
                date instanceof Timestamp precise ? precise.getNanos() : fields.get(Calendar.MILLISECOND) * 1_000_000);
        return date instanceof java.sql.Date ? moment.toLocalDate().toString() : Moments.format(moment);
    }
}
