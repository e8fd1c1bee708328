package io.dlproxy.cli.output;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** An array with one object for each row. A repeated column name gets a number, so that no value is lost. */
final class JsonArrayWriter implements RowWriter {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

    private final List<String> keys = new ArrayList<>();
    private final PrintWriter out;
    private final JsonWriter json;

    JsonArrayWriter(List<String> names, PrintWriter out) throws IOException {
        for (String name : names) {
            String key = name;
            for (int n = 2; keys.contains(key); n++) {
                key = name + "_" + n;
            }
            keys.add(key);
        }
        this.out = out;
        this.json = new JsonWriter(out);
        json.setIndent("  ");
        json.beginArray();
    }

    @Override
    public void row(List<Cell> cells) throws IOException {
        json.beginObject();
        for (int i = 0; i < keys.size(); i++) {
            Cell cell = cells.get(i);
            String text = cell.text();
            boolean bare = text != null
                    && (cell.kind() == Cell.Kind.TRUTH
                            || (cell.kind() == Cell.Kind.NUMBER
                                    && NUMBER.matcher(text).matches()));
            json.name(keys.get(i));
            if (bare) {
                json.jsonValue(text);
            } else {
                json.value(text);
            }
        }
        json.endObject();
    }

    @Override
    public void finish() throws IOException {
        json.endArray().flush();
        out.println();
    }
}
