package io.dlproxy.rewriter;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.rewriter.pattern.Pattern;
import io.dlproxy.rewriter.pattern.Patterns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A pattern that an object's entry in the catalog has the parts for. */
public record AvailablePattern(Pattern pattern, DataObject object) {
    /** Reads no table, so it is quick for thousands of objects. A broken object is handed to {@code broken}. */
    public static List<DataObject> objects(Catalog catalog, Consumer<DlproxyException> broken) {
        Map<String, DataObject> objects = new LinkedHashMap<>();
        for (String name : catalog.objects().names()) {
            try {
                objects.put(Names.fold(name), catalog.objects().get(name));
            } catch (DlproxyException refusal) {
                broken.accept(refusal);
            }
        }
        return objects.values().stream()
                .filter(object -> !hasShorterName(object, objects))
                .toList();
    }

    /** Discovery knows each table with and without its schema. */
    private static boolean hasShorterName(DataObject object, Map<String, DataObject> objects) {
        TableName psa = object.psa();
        return psa != null
                && object.place().line() == 0
                && !object.name().equalsIgnoreCase(psa.name())
                && objects.containsKey(Names.fold(psa.name()));
    }

    public static List<AvailablePattern> of(DataObject object) {
        return Patterns.ALL.stream()
                .filter(pattern -> pattern.appliesTo(object))
                .map(pattern -> new AvailablePattern(pattern, object))
                .toList();
    }

    public boolean isView() {
        return pattern.isView();
    }

    /** Its name in the schema {@code dlproxy}. */
    public String name() {
        return pattern.viewPrefix() + Names.fold(object.name());
    }

    public String remark() {
        return pattern.name() + "(" + object.name() + "): "
                + pattern.signature().remark();
    }
}
