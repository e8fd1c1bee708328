package io.dlproxy.cli.output;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** An aligned table. The first rows decide the widths, so that the rest can stream. */
final class TableWriter implements RowWriter {
    private static final int SAMPLE = 1000;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final PrintWriter out;
    private final List<List<Cell>> pending = new ArrayList<>();
    private final int[] widths;
    private long count;

    TableWriter(List<String> names, PrintWriter out) {
        this.out = out;
        this.widths = new int[names.size()];
        hold(names.stream().map(Cell::of).toList());
    }

    @Override
    public void row(List<Cell> cells) {
        if (++count > SAMPLE) {
            release();
            print(cells);
        } else {
            hold(cells);
        }
    }

    @Override
    public void finish() {
        release();
        out.println("(" + count + (count == 1 ? " row)" : " rows)"));
    }

    private void hold(List<Cell> cells) {
        pending.add(cells);
        Arrays.setAll(widths, i -> Math.max(widths[i], shown(cells.get(i)).length()));
    }

    private void release() {
        if (!pending.isEmpty()) {
            print(pending.remove(0));
            out.println(Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("  ")));
            pending.forEach(this::print);
            pending.clear();
        }
    }

    private void print(List<Cell> cells) {
        StringJoiner line = new StringJoiner("  ");
        for (int i = 0; i < widths.length; i++) {
            String text = shown(cells.get(i));
            String padding = " ".repeat(Math.max(0, widths[i] - text.length()));
            line.add(
                    cells.get(i).kind() == Cell.Kind.NUMBER
                            ? padding + text
                            : i == widths.length - 1 ? text : text + padding);
        }
        out.println(line);
    }

    /** Control characters are spelled out, so that no value can steer the terminal. */
    private static String shown(Cell cell) {
        return cell.text() == null
                ? "NULL"
                : CONTROL.matcher(cell.text())
                        .replaceAll(found ->
                                "\\\\x%02X".formatted((int) found.group().charAt(0)));
    }
}
