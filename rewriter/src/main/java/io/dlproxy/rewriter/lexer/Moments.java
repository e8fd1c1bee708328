package io.dlproxy.rewriter.lexer;

import io.dlproxy.catalog.DlproxyException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Optional;

/** Dates and timestamps as users write them. They are read here, so no session setting changes their meaning. */
public final class Moments {
    private static final DateTimeFormatter FORMAT = new DateTimeFormatterBuilder()
            .appendPattern("[uuuu-MM-dd][uuuuMMdd]")
            .optionalStart()
            .appendLiteral('T')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[[ ]XXX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final DateTimeFormatter CANONICAL = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 7, true)
            .toFormatter(Locale.ROOT);

    private Moments() {}

    /** One with an offset comes in UTC. */
    public static LocalDateTime of(String text) {
        return parse(text)
                .map(Moments::inUtc)
                .orElseThrow(() -> DlproxyException.ofStatement(
                        "'" + text + "' is no date or timestamp. Write it as '2024-03-31' or '2024-03-31 14:30:00'."));
    }

    public static boolean hasOffset(String text) {
        return parse(text)
                .filter(parsed -> parsed.isSupported(ChronoField.OFFSET_SECONDS))
                .isPresent();
    }

    /** The form that every engine reads alike, whatever its language or date style. */
    public static String format(LocalDateTime moment) {
        return CANONICAL.format(moment);
    }

    /** The moment in that form; one with an offset in UTC, and with the offset zero. */
    public static String canonical(String text) {
        return format(of(text)) + (hasOffset(text) ? "+00:00" : "");
    }

    private static Optional<TemporalAccessor> parse(String text) {
        try {
            return Optional.of(FORMAT.parse(text.strip().replaceFirst(" ", "T")))
                    .filter(parsed -> parsed.isSupported(ChronoField.EPOCH_DAY));
        } catch (DateTimeException noMoment) {
            return Optional.empty();
        }
    }

    private static LocalDateTime inUtc(TemporalAccessor parsed) {
        LocalTime time = parsed.isSupported(ChronoField.HOUR_OF_DAY) ? LocalTime.from(parsed) : LocalTime.MIDNIGHT;
        return LocalDate.from(parsed)
                .atTime(time)
                .minusSeconds(
                        parsed.isSupported(ChronoField.OFFSET_SECONDS) ? parsed.get(ChronoField.OFFSET_SECONDS) : 0);
    }
}
