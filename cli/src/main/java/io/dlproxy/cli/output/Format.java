package io.dlproxy.cli.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** How results are printed. */
public enum Format {
    TABLE,
    CSV,
    JSON;

    /** Writes values of our own as a table. */
    public static void table(List<String> headings, List<List<Object>> rows, PrintWriter out) {
        TableWriter writer = new TableWriter(headings, out);
        rows.forEach(row -> writer.row(row.stream()
                .map(value -> new Cell(value instanceof Number ? Cell.Kind.NUMBER : Cell.Kind.TEXT, value.toString()))
                .toList()));
        writer.finish();
    }

    /** Writes the rows without holding on to them, and stops if nobody reads any more. */
    public void write(ResultSet rows, PrintWriter out) throws SQLException, IOException {
        ResultSetMetaData columns = rows.getMetaData();
        List<String> names = new ArrayList<>();
        int[] types = new int[columns.getColumnCount()];
        for (int i = 0; i < types.length; i++) {
            names.add(columns.getColumnLabel(i + 1));
            types[i] = columns.getColumnType(i + 1);
        }
        RowWriter writer = switch (this) {
            case TABLE -> new TableWriter(names, out);
            case CSV -> new CsvWriter(names, out);
            case JSON -> new JsonArrayWriter(names, out);
        };
        for (long count = 1; rows.next() && !(count % 4096 == 0 && out.checkError()); count++) {
            List<Cell> cells = new ArrayList<>(types.length);
            for (int i = 0; i < types.length; i++) {
                cells.add(Cell.read(rows, i + 1, types[i]));
            }
            writer.row(cells);
        }
        writer.finish();
        if (out.checkError()) {
            throw new IOException("the output could not be written");
        }
    }
}
