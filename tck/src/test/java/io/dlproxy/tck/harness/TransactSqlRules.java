package io.dlproxy.tck.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What Babelfish accepts and SQL Server 2016 does not. All T-SQL that the suite makes us generate is held against it. */
public final class TransactSqlRules {
    private static final Pattern TEXT =
            Pattern.compile("N?'(?:[^']++|'')*+'|\\[(?:[^]]++|]])*+]|--.*|(?s:/\\*.*?\\*/)");
    private static final Pattern ALIAS = Pattern.compile(
            "\\s*(AS\\s+|(?!(AS|WHERE|ON|JOIN|INNER|LEFT|FULL|CROSS|OUTER|UNION|GROUP|ORDER)\\b))[\\w\"]");

    private static final Pattern FORBIDDEN = Pattern.compile(
            "\\b(TRUE|FALSE|LIMIT|LATERAL|NULLS|DISTINCT\\s+FROM|GREATEST|LEAST|CONCAT_WS|TRIM|DATETRUNC|STRING_AGG|GENERATE_SERIES)\\b"
                    + "|\\|\\||::|GROUP BY \\d|[^;\\s]\\s+WITH\\s+\\w+\\s+AS\\b");

    private TransactSqlRules() {}

    /** Checks the whole text that is sent, which may break no rule more often than the caller's own text does. */
    public static void checkExpansions(String typed, String sent) {
        if (!typed.equals(sent)) {
            List<String> added = violations(sent);
            violations(typed).forEach(added::remove);
            assertThat(added).as("%s", sent).isEmpty();
        }
    }

    public static List<String> violations(String sql) {
        // Comments go. Each literal and quoted name becomes a word, the same for names that differ only in case.
        Map<String, String> words = new HashMap<>();
        String rest = TEXT.matcher(sql).replaceAll(text -> switch (text.group().charAt(0)) {
            case '[' -> words.computeIfAbsent(text.group().toLowerCase(Locale.ROOT), name -> "name" + words.size());
            case '-', '/' -> " ";
            default -> "0";
        });
        List<String> found = new ArrayList<>(FORBIDDEN
                .matcher(rest)
                .results()
                .map(match -> "not T-SQL of 2016: " + match.group())
                .toList());
        // Each pair of parentheses is checked when it closes, and stands as <> in the text around it.
        Deque<StringBuilder> outer = new ArrayDeque<>();
        StringBuilder level = new StringBuilder();
        for (int i = 0; i < rest.length(); i++) {
            if (rest.charAt(i) == '(') {
                outer.push(level);
                level = new StringBuilder();
            } else if (rest.charAt(i) == ')') {
                String body = level.toString().strip();
                level = outer.pop();
                int end = level.length();
                while (end > 0 && Character.isWhitespace(level.charAt(end - 1))) {
                    end--;
                }
                String before = level.substring(Math.max(0, end - 8), end);
                if (before.endsWith("OVER") && !body.contains("ORDER BY")) {
                    found.add("a window without ORDER BY");
                }
                if (body.startsWith("SELECT")) {
                    checkQuery(body, before.matches("(?s).*(FROM|JOIN|APPLY)"), rest.substring(i + 1), found);
                }
                level.append("<>");
            } else {
                level.append(rest.charAt(i));
            }
        }
        return found;
    }

    private static void checkQuery(String query, boolean derived, String after, List<String> found) {
        if (query.contains("ORDER BY") && !query.startsWith("SELECT TOP")) {
            found.add("ORDER BY without TOP");
        }
        Matcher grouped =
                Pattern.compile("(?s)GROUP BY (.*?)(\\s+(UNION|HAVING)|$)").matcher(query);
        if (grouped.find() && !grouped.group(1).matches("(\\w+\\.\\w+(,\\s*|\\s*$))+")) {
            found.add("GROUP BY something other than columns");
        }
        if (!derived) {
            return;
        }
        if (!ALIAS.matcher(after).lookingAt()) {
            found.add("a derived table without an alias");
        }
        Set<String> names = new HashSet<>();
        for (String item : query.replaceFirst("(?s)^SELECT(\\s+TOP <>)?(.*?)(\\s(FROM|WHERE|UNION)\\s.*)?$", "$2")
                .split(",", -1)) {
            Matcher name = Pattern.compile("(?s)(?:.*\\sAS\\s+|\\w+\\.)?([a-zA-Z]\\w*)")
                    .matcher(item.strip());
            if (item.strip().equals("*")) {
                continue; // its own query is checked
            }
            if (!name.matches()) {
                found.add("an unnamed column: " + item.strip().replaceAll("name\\d+", "[…]"));
            } else if (!names.add(name.group(1))) {
                found.add("a repeated column");
            }
        }
    }
}
