package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.TableName;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's place on the way from source to PSA, and the words in a name that give it away. */
enum Layer {
    PSA("psa|hstg|hist|history|persistent"),
    LANDING("lda|stg|landing|staging|stage"),
    SOURCE("src|source"),
    UNKNOWN("(?!)");

    private final Pattern prefixed;
    private final Pattern suffixed;
    private final Pattern mentioned;

    Layer(String words) {
        prefixed = Pattern.compile("(?is)(?:" + words + ")[_ ](.+)");
        suffixed = Pattern.compile("(?is)(.+)[_ ](?:" + words + ")");
        mentioned = Pattern.compile("(?i)(?<![a-z])(?:" + words + ")(?![a-z])");
    }

    /** A table's layer, and its name without the prefix or suffix that tells it. */
    record Marked(Layer layer, String stem) {}

    /** By the name's prefix, else its schema, else its suffix, else its database. */
    static Marked of(TableName table) {
        return affixed(table, layer -> layer.prefixed)
                .or(() -> within(table, table.schema()))
                .or(() -> affixed(table, layer -> layer.suffixed))
                .or(() -> within(table, table.database()))
                .orElse(new Marked(UNKNOWN, table.name()));
    }

    private static Optional<Marked> affixed(TableName table, Function<Layer, Pattern> affix) {
        return Stream.of(values())
                .flatMap(layer -> Stream.of(affix.apply(layer).matcher(table.name()))
                        .filter(Matcher::matches)
                        .map(match -> new Marked(layer, match.group(1))))
                .findFirst();
    }

    private static Optional<Marked> within(TableName table, @Nullable String container) {
        return Stream.of(values())
                .filter(layer ->
                        container != null && layer.mentioned.matcher(container).find())
                .findFirst()
                .map(layer -> new Marked(layer, table.name()));
    }
}
