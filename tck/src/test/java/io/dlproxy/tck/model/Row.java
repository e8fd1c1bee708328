package io.dlproxy.tck.model;

import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A row of a source, a feed or a PSA. Every table of the model has a key of two parts, two text values, two foreign
 * keys and a business date.
 */
public record Row(
        KeyValue key,
        String name,
        String note,
        KeyValue first,
        KeyValue second,
        LocalDateTime effective,
        LocalDateTime sourceTime,
        LocalDateTime inscribed,
        int recordId,
        boolean deleted) {

    /** The code is compared without case, as the tables' collation does. */
    public record KeyValue(Integer id, String code) {
        public static final KeyValue NONE = new KeyValue(null, null);

        public KeyValue folded() {
            return new KeyValue(id, code == null ? null : code.toLowerCase(Locale.ROOT));
        }
    }

    public List<Object> business() {
        return Arrays.asList(key.id, key.code, name, note, first.id, first.code, second.id, second.code, effective);
    }

    public String indicator() {
        return deleted ? "D" : "C";
    }

    /** The values of a PSA's columns. */
    public List<Object> stored() {
        return Model.concat(business(), Arrays.asList(sourceTime, inscribed, recordId, indicator()));
    }

    public Row at(LocalDateTime newSourceTime, LocalDateTime newInscribed, int newRecordId, boolean nowDeleted) {
        return new Row(key, name, note, first, second, effective, newSourceTime, newInscribed, newRecordId, nowDeleted);
    }
}
