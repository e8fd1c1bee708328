package io.dlproxy.catalog;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry under {@code objects:}. Every part is optional; an absent list is empty.
 *
 * @param untracked the PSA's columns that are stored with each version, and never the cause of one
 * @param columns the source's name for each PSA column that it names otherwise
 * @param constants the text that loads write into each column that the source does not deliver
 */
public record DataObject(
        String name,
        Place place,
        Conventions conventions,
        List<String> key,
        @Nullable Source source,
        @Nullable Changes changes,
        @Nullable TableName landing,
        @Nullable TableName psa,
        @Nullable String timeline,
        List<Reference> references,
        List<Warehouse> warehouse,
        List<String> ignore,
        List<String> untracked,
        Map<String, String> columns,
        Map<String, String> constants,
        Compare compare,
        double maxDeleteShare) {
    public static final double DEFAULT_MAX_DELETE_SHARE = 0.5;

    /** An object of which only the PSA is known. */
    public static DataObject ofPsa(String name, Place place, TableName psa) {
        return new DataObject(
                name,
                place,
                Conventions.DEFAULT,
                List.of(),
                null,
                null,
                null,
                psa,
                null,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                Map.of(),
                Compare.VALUES,
                DEFAULT_MAX_DELETE_SHARE);
    }

    /** Whether it has an extract or a feed on the warehouse's server. */
    public boolean hasLocalInput() {
        return source instanceof Source.Local || changes != null;
    }

    /** The PSA's name for a source's column, if {@code columns:} gives it one. */
    public Optional<String> storedName(String sourceName) {
        return columns.entrySet().stream()
                .filter(rename -> rename.getValue().equalsIgnoreCase(sourceName))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Whether its rows follow one another by their own timestamps, and not by those of their loads. */
    public boolean isInSourceTime() {
        return changes != null && changes.timestamp() != null;
    }

    public DlproxyException refuse(String message) {
        return place.refuse("object '" + name + "': " + message);
    }

    /** The refusal for a part that is needed but not declared; {@code line} is an example of it. */
    public DlproxyException lacks(String what, String line) {
        return refuse("this needs its " + what + ". Add a line such as `" + line + "` to the object in the catalog.");
    }

    /**
     * A change feed. {@code upsert}, {@code delete} and {@code skip} list values of the indicator.
     *
     * @param timestamp absent if {@code sequence} alone orders the rows
     * @param deleteIf the column in which any value makes the row a delete
     */
    public record Changes(
            TableName table,
            @Nullable String timestamp,
            List<String> sequence,
            @Nullable String indicator,
            @Nullable String deleteIf,
            List<String> upsert,
            List<String> delete,
            List<String> skip,
            @Nullable Interval interval) {
        /** The columns that describe a change, and so need no place in the PSA. */
        public List<String> control() {
            return Stream.concat(Stream.of(timestamp, indicator, deleteIf), sequence.stream())
                    .filter(Objects::nonNull)
                    .toList();
        }
    }

    public enum Interval {
        HOUR,
        DAY,
        WEEK,
        MONTH
    }

    public enum Compare {
        VALUES,
        CHECKSUM
    }

    /** A foreign key to another object. A null {@code select} takes all of its columns. */
    public record Reference(
            String name,
            Place place,
            String object,
            List<String> columns,
            @Nullable List<String> select) {}

    /** A warehouse table whose keys may leave the source. {@code keep} holds whole keys. */
    public record Warehouse(
            TableName table,
            List<String> key,
            @Nullable String deletedFlag,
            @Nullable TableName archive,
            List<List<String>> keep) {}
}
