package io.dlproxy.cli;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import java.util.List;
import java.util.stream.Stream;

/** An object or entity that a command works on. */
public record Selection(String name, boolean isEntity) {
    /** Those named, or else all. A name may stand for both an object and an entity. */
    static List<Selection> of(Catalog catalog, List<String> names) {
        List<Selection> all = Stream.concat(
                        catalog.objects().names().stream().map(name -> new Selection(name, false)),
                        catalog.entities().names().stream().map(name -> new Selection(name, true)))
                .toList();
        List<String> known = all.stream().map(Selection::name).toList();
        for (String name : names) {
            if (!Names.contains(known, name)) {
                throw DlproxyException.ofStatement(
                        "the catalog has no object or entity '" + name + "'." + Names.suggestion(name, known));
            }
        }
        return names.isEmpty()
                ? all
                : names.stream()
                        .flatMap(name -> all.stream().filter(one -> one.name.equalsIgnoreCase(name)))
                        .distinct()
                        .toList();
    }
}
