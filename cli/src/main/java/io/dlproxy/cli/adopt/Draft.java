package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.TableName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A catalog in the making. */
public final class Draft {
    final List<DraftObject> objects = new ArrayList<>();
    final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    Draft() {}

    /** A new object, named after its PSA's stem. */
    DraftObject add(TableName psa) {
        String stem = Layer.of(psa).stem();
        String name = stem;
        for (int n = 2; !names.add(name); n++) {
            name = stem + "_" + n;
        }
        DraftObject object = new DraftObject(name, psa);
        objects.add(object);
        return object;
    }

    public int size() {
        return objects.size();
    }

    public String yaml() {
        return DraftWriter.write(this);
    }
}
