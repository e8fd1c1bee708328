package io.dlproxy.rewriter.dialect.duckdb;

import static io.dlproxy.rewriter.algebra.Exprs.isNotNull;
import static io.dlproxy.rewriter.algebra.Exprs.separated;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Replaces the timestamps with a zone that lie inside a list, struct or map. */
record NestedInstants(UnaryOperator<Expr> replacement) {
    static final String INSTANT = "TIMESTAMP WITH TIME ZONE";

    private static final String NAME = "\"(?:[^\"]|\"\")*\"|\\w+";
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|" + NAME + "|[(),]");

    Expr replace(Expr value, String type) {
        if (!type.contains(INSTANT)) {
            return value;
        }
        if (type.endsWith("]")) {
            Expr list = each(value, type.substring(0, type.lastIndexOf('[')));
            // The text of an array of fixed size differs from a list's.
            return type.endsWith("[]") ? list : Exprs.cast(list, type.replace(INSTANT, "VARCHAR"));
        }
        if (type.startsWith("MAP(")) {
            List<String> both = parts(type);
            return sql(
                    "map(",
                    each(sql("map_keys(", value, ")"), both.get(0)),
                    ", ",
                    each(sql("map_values(", value, ")"), both.get(1)),
                    ")");
        }
        if (type.startsWith("STRUCT(")) {
            List<Expr> fields =
                    parts(type).stream().map(field -> field(value, field)).toList();
            return when(isNotNull(value), sql("struct_pack(", separated(", ", fields), ")"), Exprs.NULL);
        }
        return type.equals(INSTANT) ? replacement.apply(value) : value;
    }

    private Expr each(Expr list, String type) {
        return sql("list_transform(", list, ", lambda item: ", replace(sql("item"), type), ")");
    }

    private Expr field(Expr struct, String declaration) {
        String type = declaration.replaceFirst("(" + NAME + ") ", "");
        String name = declaration.substring(0, declaration.length() - type.length() - 1);
        return sql(name + " := ", replace(sql("(", struct, ")." + name), type));
    }

    /** What stands between the commas in the type's own parentheses. */
    private static List<String> parts(String type) {
        List<String> parts = new ArrayList<>();
        int start = type.indexOf('(') + 1;
        int depth = 0;
        for (MatchResult token : TOKEN.matcher(type).results().toList()) {
            if (depth == 1 && token.group().matches("[,)]")) {
                parts.add(type.substring(start, token.start()).strip());
                start = token.end();
            }
            depth += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
        }
        return parts;
    }
}
