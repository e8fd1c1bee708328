package io.dlproxy.cli.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** RFC 4180, with every value quoted, so that NULL differs from the empty text. */
final class CsvWriter implements RowWriter {
    /** What a spreadsheet would run. Signed numbers and phone numbers are left alone. */
    private static final Pattern FORMULA = Pattern.compile("\\s*+(?:[=@]|[+-](?![\\d\\s().,/-]*+\\z))");

    private final CSVPrinter printer;

    CsvWriter(List<String> names, PrintWriter out) throws IOException {
        printer = new CSVPrinter(
                out,
                CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get());
        row(names.stream().map(Cell::of).toList());
    }

    @Override
    public void row(List<Cell> cells) throws IOException {
        for (Cell cell : cells) {
            String text = cell.text();
            printer.print(
                    text != null
                                    && cell.kind() == Cell.Kind.TEXT
                                    && FORMULA.matcher(text).lookingAt()
                            ? "'" + text
                            : text);
        }
        printer.println();
    }

    @Override
    public void finish() throws IOException {
        printer.flush();
    }
}
