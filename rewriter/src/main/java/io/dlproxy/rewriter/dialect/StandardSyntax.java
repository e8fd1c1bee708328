package io.dlproxy.rewriter.dialect;

import io.dlproxy.rewriter.print.Syntax;

/** The syntax of engines that keep close to the SQL standard. */
public class StandardSyntax implements Syntax {
    @Override
    public String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    @Override
    public String lateralJoin(boolean outer) {
        return outer ? "LEFT JOIN LATERAL" : "CROSS JOIN LATERAL";
    }

    @Override
    public String lateralCondition(boolean outer) {
        return outer ? " ON TRUE" : "";
    }

    @Override
    public boolean hasTop() {
        return false;
    }

    @Override
    public boolean sortsNullLowest() {
        return false;
    }

    @Override
    public boolean fits(String identifier) {
        return true;
    }
}
