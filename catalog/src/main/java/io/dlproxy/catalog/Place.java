package io.dlproxy.catalog;

/** Where something was declared, for messages. Line 0 stands for a place without lines. */
public record Place(String file, int line) {
    public DlproxyException refuse(String message) {
        return DlproxyException.ofCatalog(this + ": " + message);
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}
