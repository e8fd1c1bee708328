package io.dlproxy.catalog;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * How a warehouse names and fills its technical columns.
 *
 * @param evolve whether a load itself creates its tables, and alters them to follow their source
 */
public record Conventions(
        Map<Role, String> columns, Indicators indicators, Recipe checksumRecipe, Clock clock, boolean evolve) {
    public static final Conventions DEFAULT = new Conventions(
            Arrays.stream(Role.values()).collect(Collectors.toUnmodifiableMap(role -> role, Role::name)),
            new Indicators("C", "C", "D"),
            Recipe.Named.UNSTATED,
            Clock.UTC,
            false);

    public String column(Role role) {
        return requireNonNull(columns.get(role));
    }

    /** A column that dlproxy gives a meaning to. The constant's name is the column's default name. */
    public enum Role {
        INSCRIPTION_TIMESTAMP("inscriptionTimestamp"),
        INSCRIPTION_RECORD_ID("inscriptionRecordId"),
        SOURCE_TIMESTAMP("sourceTimestamp"),
        CHANGE_DATA_INDICATOR("changeIndicator"),
        AUDIT_TRAIL_ID("auditTrailId"),
        CHECKSUM("checksum"),
        TIMELINE_FROM("timelineFrom"),
        TIMELINE_TO("timelineTo");

        private final String key;

        Role(String key) {
            this.key = key;
        }

        /** The catalog key that renames the column. */
        public String key() {
            return key;
        }

        /** Whether a PSA may store it; the timeline's two columns are always derived. */
        public boolean isStored() {
            return this != TIMELINE_FROM && this != TIMELINE_TO;
        }
    }

    public record Indicators(String insert, String update, String delete) {}

    /** The time zone of an object's timestamps that state none. */
    public record Clock(String zone) {
        public static final Clock UTC = new Clock("utc");

        /** The server's zone, which is never the session's. */
        public static final Clock LOCAL = new Clock("local");

        /** {@code utc}, {@code local}, or a zone as IANA or Windows names it. Engines disagree on abbreviations and offsets. */
        public static Optional<Clock> named(String name) {
            return Names.find(List.of(UTC, LOCAL), Clock::zone, name)
                    .or(() -> Names.find(ZoneId.getAvailableZoneIds(), id -> id, name)
                            .filter(id -> id.contains("/"))
                            .map(Clock::new))
                    .or(() -> Optional.of(new Clock(name)).filter(Clock::isWindowsName));
        }

        public boolean isWindowsName() {
            return zone.matches("(?i)[-\\w. ]+ (Standard Time( \\(Mexico\\))?|Time Zone \\d+)|UTC[-+]\\d\\d");
        }

        public boolean isUtc() {
            return equals(UTC);
        }
    }

    /** How a row's checksum is computed. */
    public sealed interface Recipe {
        /** {@code UNSTATED} computes as {@code EXACT} does, but makes no claim about checksums already stored. */
        enum Named implements Recipe {
            UNSTATED,
            EXACT,
            VDW
        }

        /** The user's expression over the source's columns. */
        record OwnSql(String expression) implements Recipe {}
    }
}
