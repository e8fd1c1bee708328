package io.dlproxy.cli.adopt;

import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds each PSA's counterpart among some tables. A wrong one would corrupt the history, so a tie pairs nothing. */
final class Pairing {
    /** Two narrower tables have the same columns by chance. */
    private static final int TELLING_COLUMNS = 3;

    private record Match(DraftObject object, Table table, int score) {}

    private Pairing() {}

    /** {@code business} holds each object's business columns. Matches that are the best for both sides count. */
    static Map<DraftObject, Table> pair(Map<DraftObject, List<String>> business, List<Table> tables, Layer layer) {
        List<Match> matches = new ArrayList<>();
        for (Table table : tables) {
            Layer.Marked marked = Layer.of(table.name());
            // In a source such as order_history, the word is part of its own name.
            String stem = marked.layer() == Layer.PSA ? table.name().name() : marked.stem();
            Set<String> own = table.columns().stream()
                    .map(column -> Vocabulary.bare(column.name()))
                    .collect(Collectors.toSet());
            business.forEach((object, columns) -> {
                int score = score(object, columns, table, stem, own);
                if (score > 0) {
                    matches.add(new Match(object, table, 2 * score + (marked.layer() == layer ? 1 : 0)));
                }
            });
        }
        matches.sort(Comparator.comparingInt(Match::score).reversed());
        Map<DraftObject, Table> paired = new HashMap<>();
        String key = Names.fold(layer.name());
        while (!matches.isEmpty()) {
            Match best = matches.get(0);
            Predicate<Match> rival = match -> match.object.equals(best.object) || match.table.equals(best.table);
            List<Match> tied = matches.stream()
                    .filter(match -> match.score == best.score && rival.test(match))
                    .toList();
            if (tied.size() == 1) {
                paired.put(best.object, best.table);
                if (best.score < 4) {
                    best.object.notes.add("Only its columns tell that " + best.table.name() + " is the " + key
                            + ". Make sure that it is.");
                }
            } else {
                tied.forEach(match -> match.object.notes.add(match.table.name() + " may be the " + key
                        + ", but another pairing fits as well. If it is, add `" + key + ":`."));
            }
            matches.removeIf(match ->
                    tied.stream().anyMatch(done -> match.object.equals(done.object) || match.table.equals(done.table)));
        }
        return paired;
    }

    /** 0 for no match, 1 for one by columns alone, and more for a longer match of the names. */
    private static int score(DraftObject object, List<String> business, Table table, String stem, Set<String> own) {
        Predicate<String> has = name -> own.contains(Vocabulary.bare(name));
        long shared = business.stream().filter(has).count();
        if (2 * shared <= business.size() || !object.key.stream().allMatch(has)) {
            return 0;
        }
        String wanted = Layer.of(object.psa).stem();
        TableName name = table.name();
        if (Stream.of("", name.schema(), name.database())
                .anyMatch(system ->
                        system != null && Vocabulary.bare(system + stem).equals(Vocabulary.bare(wanted)))) {
            return 2 + wanted.length();
        }
        if (shared < business.size()) {
            return 0;
        }
        if (Names.fold(wanted).endsWith("_" + Names.fold(stem))) {
            return 2 + stem.length();
        }
        long others = table.columns().stream()
                .filter(column -> !object.isTechnical(column.name())
                        && !Vocabulary.recordSource(table).equals(Optional.of(column)))
                .count();
        return shared >= TELLING_COLUMNS && others == shared ? 1 : 0;
    }
}
