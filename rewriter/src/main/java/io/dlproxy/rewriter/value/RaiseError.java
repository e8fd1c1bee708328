package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.unlessImpossible;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Assertions that run inside a query, and raise an error with our message and code. */
public record RaiseError(Scalars scalars) {
    /** 0, or the error. The message is made of strings and text expressions. */
    public Expr raiseIf(ErrorCode code, Expr violated, Object... message) {
        return Exprs.raising(scalars.errors().raiseIf(violated, text(code, message)));
    }

    /** The error, as the last branch of a CASE. */
    public Expr raise(ErrorCode code, Object... message) {
        return Exprs.raising(scalars.errors().raise(text(code, message)));
    }

    /** A message of ours, from strings and text expressions. */
    public Expr text(ErrorCode code, Object... message) {
        List<Expr> texts = new ArrayList<>();
        StringBuilder pending = new StringBuilder(DlproxyException.PREFIX);
        for (Object part : Stream.of(message)
                .flatMap(part -> part instanceof List<?> list ? list.stream() : Stream.of(part))
                .toList()) {
            if (part instanceof Expr text) {
                texts.addAll(List.of(string(pending.toString()), text));
                pending.setLength(0);
            } else {
                pending.append(part);
            }
        }
        texts.add(string(pending + code.suffix()));
        return texts.size() == 1 ? texts.get(0) : scalars.strings().concat(texts, 0);
    }

    /**
     * A predicate that every row meets, or else the query fails. An assertion must be a filter, as engines prune
     * unused columns, such as under {@code COUNT(*)}. It uses {@code <>}, whose estimated selectivity is near 1.
     */
    public Expr refuse(ErrorCode code, Expr violated, Object... message) {
        return unlessImpossible(violated, ne(raiseIf(code, violated, message), number(1)));
    }

    /** Parts of a message that show a key, as in {@code (id=7, region=north)}. */
    public List<Object> describe(List<Value> key) {
        return describe(
                key.stream().map(part -> part.conversion().source()).toList(),
                i -> key.get(i).conversion().text(key.get(i).field()));
    }

    /** Parts of a message that name a row by its key's columns; none if no key is known. */
    public List<Object> ofRow(List<Column> key, Function<Column, ? extends Expr> values) {
        return key.isEmpty()
                ? List.of()
                : Rel.concat(
                        List.of(", for the key "),
                        describe(
                                key,
                                i -> scalars.strings()
                                        .text(
                                                values.apply(key.get(i)),
                                                key.get(i).type())));
    }

    private static List<Object> describe(List<Column> key, IntFunction<Expr> texts) {
        List<Object> parts = new ArrayList<>();
        for (int i = 0; i < key.size(); i++) {
            parts.add((i == 0 ? "(" : ", ") + key.get(i).name() + "=");
            parts.add(coalesce(texts.apply(i), string("NULL")));
        }
        parts.add(")");
        return parts;
    }
}
