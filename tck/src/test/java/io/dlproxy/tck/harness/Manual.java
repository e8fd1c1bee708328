package io.dlproxy.tck.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The examples in the project's pages, so that tests run what users read. */
public final class Manual {
    public static final Path ROOT = Path.of("..");

    private Manual() {}

    /** The page's code blocks in that language. */
    public static List<String> examples(Path page, String language) throws IOException {
        return Pattern.compile("(?ms)^```(\\w*)\\R(.*?)^```")
                .matcher(Files.readString(page))
                .results()
                .filter(block -> block.group(1).equals(language))
                .map(block -> block.group(2))
                .toList();
    }

    /** The first of them that starts so. */
    public static String example(String page, String language, String start) throws IOException {
        return examples(ROOT.resolve(page), language).stream()
                .filter(block -> block.startsWith(start))
                .findFirst()
                .orElseThrow();
    }
}
