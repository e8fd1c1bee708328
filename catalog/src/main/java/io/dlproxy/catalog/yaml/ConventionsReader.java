package io.dlproxy.catalog.yaml;

import io.dlproxy.catalog.Conventions;
import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.Conventions.Indicators;
import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.Names;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads conventions, at the top of the file or on an object, over those that hold so far. */
final class ConventionsReader {
    static final List<String> KEYS = Stream.concat(
                    Arrays.stream(Role.values()).map(Role::key),
                    Stream.of("indicators", "checksumRecipe", "clock", "evolve"))
            .toList();

    private ConventionsReader() {}

    /** Applies the {@code conventions:} block of {@code owner}, if it has one. */
    static Conventions block(Mapping owner, Conventions base) {
        return owner.optional("conventions")
                .map(block -> read(new Mapping(block, KEYS), base))
                .orElse(base);
    }

    static Conventions read(Mapping keys, Conventions base) {
        Map<Role, String> columns = new HashMap<>(base.columns());
        for (Role role : Role.values()) {
            keys.optional(role.key()).ifPresent(name -> columns.put(role, name.text()));
        }
        return new Conventions(
                Map.copyOf(columns),
                keys.optional("indicators")
                        .map(value -> indicators(value, base.indicators()))
                        .orElse(base.indicators()),
                keys.optional("checksumRecipe").map(ConventionsReader::recipe).orElse(base.checksumRecipe()),
                keys.optional("clock").map(ConventionsReader::clock).orElse(base.clock()),
                keys.optional("evolve").map(Entry::flag).orElse(base.evolve()));
    }

    private static Indicators indicators(Entry value, Indicators base) {
        Mapping keys = value.mapping("insert", "update", "delete");
        Indicators read = new Indicators(
                keys.optional("insert").map(Entry::text).orElse(base.insert()),
                keys.optional("update").map(Entry::text).orElse(base.update()),
                keys.optional("delete").map(Entry::text).orElse(base.delete()));
        if (Names.contains(List.of(read.insert(), read.update()), read.delete())) {
            throw value.place().refuse("the delete indicator must differ from those for insert and update.");
        }
        return read;
    }

    private static Recipe recipe(Entry value) {
        if (value.isMapping()) {
            return new Recipe.OwnSql(value.mapping("sql").required("sql").text());
        }
        return value.oneOf(List.of(Recipe.Named.EXACT, Recipe.Named.VDW));
    }

    private static Clock clock(Entry value) {
        return Clock.named(value.text())
                .orElseThrow(
                        () -> value.expected(
                                "utc, local, or a time zone: such as Europe/Amsterdam, or on SQL Server W. Europe Standard Time"));
    }
}
