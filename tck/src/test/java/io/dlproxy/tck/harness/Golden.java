package io.dlproxy.tck.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Expected text in files beside the tests. {@code -Dgolden.update} rewrites them, for review in the diff. */
public final class Golden {
    private Golden() {}

    /** The file's text, after asserting that {@code actual} equals it. */
    public static String text(String name, String actual) throws IOException {
        Path file = Path.of("src/test/golden", name);
        if (Boolean.getBoolean("golden.update")) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, actual);
        }
        assertThat(actual).as(name).isEqualToNormalizingNewlines(Files.readString(file));
        return actual;
    }
}
