package io.dlproxy.rewriter.plan;

import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import java.util.List;

/** A referenced object's spans. Those of one key follow one another without a gap, and an open end is NULL. */
public record KeyedSpans(Rel rel, List<Field> key, Field from, Field to) {}
