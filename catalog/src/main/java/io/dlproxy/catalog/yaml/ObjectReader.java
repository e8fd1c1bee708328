package io.dlproxy.catalog.yaml;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DataObject.Changes;
import io.dlproxy.catalog.DataObject.Compare;
import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.DataObject.Reference;
import io.dlproxy.catalog.DataObject.Warehouse;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.TableName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads one entry under {@code objects:}. */
final class ObjectReader {
    static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "key",
                            "source",
                            "changes",
                            "landing",
                            "psa",
                            "timeline",
                            "references",
                            "warehouse",
                            "ignore",
                            "untracked",
                            "columns",
                            "constants",
                            "compare",
                            "maxDeleteShare",
                            "conventions"),
                    ConventionsReader.KEYS.stream())
            .toList();

    private ObjectReader() {}

    static DataObject read(Entry entry, Conventions defaults) {
        Mapping object = new Mapping(entry, KEYS);
        if (object.optional("source").isPresent() && object.optional("changes").isPresent()) {
            throw entry.place().refuse("'" + entry.key() + "' has both `source:` and `changes:`. Keep one of the two.");
        }

        return new DataObject(
                entry.key(),
                entry.place(),
                ConventionsReader.read(object, ConventionsReader.block(object, defaults)),
                object.list("key", Entry::names),
                object.orNull("source", ObjectReader::source),
                object.orNull("changes", ObjectReader::changes),
                object.orNull("landing", Entry::table),
                object.orNull("psa", Entry::table),
                object.orNull("timeline", Entry::text),
                object.list("references", Entry::distinctEntries).stream()
                        .map(ObjectReader::reference)
                        .toList(),
                object.list("warehouse", Entry::items).stream()
                        .map(ObjectReader::warehouse)
                        .toList(),
                object.list("ignore", Entry::names),
                object.list("untracked", Entry::names),
                byColumn(object, "columns"),
                byColumn(object, "constants"),
                object.optional("compare")
                        .map(value -> value.oneOf(List.of(Compare.values())))
                        .orElse(Compare.VALUES),
                object.optional("maxDeleteShare").map(ObjectReader::share).orElse(DataObject.DEFAULT_MAX_DELETE_SHARE));
    }

    private static Map<String, String> byColumn(Mapping object, String key) {
        Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        object.list(key, Entry::distinctEntries).forEach(entry -> texts.put(entry.key(), entry.text()));
        return Collections.unmodifiableMap(texts);
    }

    private static Source source(Entry value) {
        if (!value.isMapping()) {
            return new Source.Local(value.table(), null);
        }
        Mapping source = value.mapping("connection", "table", "where");
        TableName table = source.required("table").table();
        String connection = source.orNull("connection", Entry::text);
        String where = source.orNull("where", ObjectReader::condition);
        return connection == null ? new Source.Local(table, where) : new Source.Remote(connection, table, where);
    }

    private static String condition(Entry value) {
        if (value.text().isBlank()) {
            throw value.expected("a condition in SQL, such as \"region = 'EU'\"");
        }
        return value.text().strip();
    }

    private static Changes changes(Entry value) {
        Mapping feed = value.mapping(
                "table", "timestamp", "sequence", "indicator", "deleteIf", "upsert", "delete", "skip", "interval");
        TableName table = feed.required("table").table();
        String timestamp = feed.orNull("timestamp", Entry::text);
        List<String> sequence = feed.list("sequence", Entry::names);
        if (timestamp == null && sequence.isEmpty()) {
            throw value.place()
                    .refuse("'" + value.key() + "' needs a `timestamp:` or a `sequence:` to order its rows. Add one.");
        }
        if (timestamp == null && feed.optional("interval").isPresent()) {
            throw value.place()
                    .refuse("'" + value.key()
                            + "' needs a `timestamp:` for its `interval:`. Add one, or remove the interval.");
        }
        return new Changes(
                table,
                timestamp,
                sequence,
                feed.orNull("indicator", Entry::text),
                feed.orNull("deleteIf", Entry::text),
                feed.list("upsert", Entry::texts),
                feed.list("delete", Entry::texts),
                feed.list("skip", Entry::texts),
                feed.orNull("interval", interval -> interval.oneOf(List.of(Interval.values()))));
    }

    private static Reference reference(Entry value) {
        Mapping reference = value.mapping("object", "columns", "select");
        return new Reference(
                value.key(),
                value.place(),
                reference.optional("object").map(Entry::text).orElse(value.key()),
                reference.required("columns").names(),
                reference.orNull("select", Entry::names));
    }

    private static Warehouse warehouse(Entry value) {
        if (!value.isMapping()) {
            return new Warehouse(value.table(), List.of(), null, null, List.of());
        }
        Mapping table = value.mapping("table", "key", "deletedFlag", "archive", "keep");
        return new Warehouse(
                table.required("table").table(),
                table.list("key", Entry::names),
                table.orNull("deletedFlag", Entry::text),
                table.orNull("archive", Entry::table),
                table.list("keep", Entry::items).stream().map(Entry::texts).toList());
    }

    private static double share(Entry value) {
        if (!value.text().matches("0?\\.\\d+|0|1(\\.0+)?")) {
            throw value.expected("a number from 0 to 1, such as 0.8");
        }
        return Double.parseDouble(value.text());
    }
}
