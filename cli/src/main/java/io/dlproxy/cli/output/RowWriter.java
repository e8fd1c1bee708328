package io.dlproxy.cli.output;

import java.io.IOException;
import java.util.List;

/** Takes one result's rows as they come. */
interface RowWriter {
    void row(List<Cell> cells) throws IOException;

    void finish() throws IOException;
}
