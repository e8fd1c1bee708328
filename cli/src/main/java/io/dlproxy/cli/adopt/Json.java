package io.dlproxy.cli.adopt;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.MalformedJsonException;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.Place;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** A JSON value that is read by its shape: what is absent or null is empty, and what has another type is refused. */
record Json(Path file, String path, JsonElement value) {
    private static final Pattern LINE = Pattern.compile(" at line (\\d+) column");

    static Json read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file);
                JsonReader reader = new JsonReader(new YamlUnicodeReader(in))) {
            JsonElement value = new Gson().getAdapter(JsonElement.class).read(reader);
            var unused = reader.peek(); // fails if more follows
            return new Json(file, "$", value);
        } catch (MalformedJsonException | EOFException e) {
            Matcher line = LINE.matcher(String.valueOf(e.getMessage()));
            throw new Place(file.toString(), line.find() ? Integer.parseInt(line.group(1)) : 0)
                    .refuse((e instanceof EOFException ? "this JSON ends too early." : "this is not valid JSON.")
                            + " Correct the file, or export it again.");
        } catch (CharacterCodingException e) {
            throw new Place(file.toString(), 0).refuse("this file is not in UTF-8. Save it as UTF-8.");
        }
    }

    DlproxyException refuse(String message) {
        return new Place(file.toString(), 0).refuse(path + " " + message + ". Correct the file, or export it again.");
    }

    boolean isPresent() {
        return !value.isJsonNull();
    }

    /** The first of these members that is there. */
    Json get(String... names) {
        if (isPresent() && !value.isJsonObject()) {
            throw refuse("must be an object");
        }
        Set<Map.Entry<String, JsonElement>> members =
                isPresent() ? value.getAsJsonObject().entrySet() : Set.of();
        return Stream.of(names)
                .flatMap(name -> Names.find(members, Map.Entry::getKey, name).stream())
                .map(member -> new Json(file, path + "." + member.getKey(), member.getValue()))
                .filter(Json::isPresent)
                .findFirst()
                .orElse(new Json(file, path + "." + names[0], JsonNull.INSTANCE));
    }

    /** A list's items; anything else counts as a list of one. */
    List<Json> items() {
        if (!value.isJsonArray()) {
            return isPresent() ? List.of(this) : List.of();
        }
        return IntStream.range(0, value.getAsJsonArray().size())
                .mapToObj(i -> new Json(
                        file, path + "[" + i + "]", value.getAsJsonArray().get(i)))
                .toList();
    }

    String text() {
        if (isPresent() && !value.isJsonPrimitive()) {
            throw refuse("must be a single value");
        }
        return isPresent() ? value.getAsString().strip() : "";
    }

    boolean is(String text) {
        return text().equalsIgnoreCase(text);
    }

    String name() {
        String name = get("name").text();
        if (name.isEmpty()) {
            throw refuse("has no name");
        }
        return name;
    }
}
