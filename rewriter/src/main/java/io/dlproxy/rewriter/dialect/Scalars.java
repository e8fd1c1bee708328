package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.Conventions.Clock;
import io.dlproxy.catalog.DataObject.Interval;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An engine's types and scalar functions, by job. */
public record Scalars(
        Types types,
        Casts casts,
        Comparisons comparisons,
        Strings strings,
        DateTimes dateTimes,
        Hashes hashes,
        Errors errors,
        SpanJoins spanJoins) {
    public ColumnType commonStringType(ColumnType source, ColumnType stored) {
        return types.commonStringType(source, stored);
    }

    public ColumnType widest(Kind kind, int scale) {
        return types.widest(kind, scale);
    }

    public boolean holds(ColumnType wide, ColumnType narrow) {
        return types.holds(wide, narrow);
    }

    public boolean covers(ColumnType wide, ColumnType narrow) {
        return types.covers(wide, narrow);
    }

    public Optional<List<ColumnType>> indexable(List<ColumnType> key, boolean primary) {
        return types.indexable(key, primary);
    }

    public List<String> fields(ColumnType type) {
        return types.fields(type);
    }

    public boolean hasAmbiguousText(ColumnType type) {
        return types.hasAmbiguousText(type);
    }

    public ColumnType comparedAs(ColumnType source, ColumnType stored, ColumnType common) {
        return types.comparedAs(source, stored, common);
    }

    public boolean widensInexactly(ColumnType type) {
        return types.widensInexactly(type);
    }

    public boolean seeks(ColumnType value, ColumnType indexed) {
        return types.seeks(value, indexed);
    }

    public Optional<Expr> castsInUtc(ColumnType type) {
        return casts.castsInUtc(type);
    }

    public Expr exactCast(Expr value, ColumnType from, ColumnType to) {
        return casts.exactCast(value, from, to);
    }

    public Expr tryCast(Expr value, ColumnType from, ColumnType to) {
        return casts.tryCast(value, from, to);
    }

    public Expr comparable(Expr value, ColumnType type) {
        return comparisons.comparable(value, type);
    }

    public Expr anyDiffers(List<Comparisons.Compared> pairs) {
        return comparisons.anyDiffers(pairs);
    }

    public List<Comparisons.Operand> bundled(List<Comparisons.Operand> operands) {
        return comparisons.bundled(operands);
    }

    public Expr mayEqual(Expr key, ColumnType type, Expr value) {
        return comparisons.mayEqual(key, type, value);
    }

    public Expr notDistinct(Expr a, Expr b) {
        return comparisons.notDistinct(a, b);
    }

    public Expr collate(Expr text, @Nullable String collation) {
        return strings.collate(text, collation);
    }

    public Expr recollate(Expr text, ColumnType type) {
        return strings.recollate(text, type);
    }

    public Expr text(Expr value, ColumnType type) {
        return strings.text(value, type);
    }

    public Expr concat(List<Expr> texts, long length) {
        return strings.concat(texts, length);
    }

    public Expr length(Expr text) {
        return strings.length(text);
    }

    public Expr hex(Expr bytes, int length) {
        return strings.hex(bytes, length);
    }

    public Expr asWidened(Expr timestamp) {
        return dateTimes.asWidened(timestamp);
    }

    public Expr moment(Expr value, Clock clock, boolean inUtc) {
        return dateTimes.moment(value, clock, inUtc);
    }

    public Expr timestamp(Expr value, ColumnType type) {
        return dateTimes.timestamp(value, type);
    }

    public Expr earliest() {
        return dateTimes.earliest();
    }

    public Expr now(Clock clock) {
        return dateTimes.now(clock);
    }

    public Expr statementTime(Clock clock) {
        return dateTimes.statementTime(clock);
    }

    public Expr plus(Expr timestamp, Duration time) {
        return dateTimes.plus(timestamp, time);
    }

    public Expr toInstant(Expr timestamp, Clock clock) {
        return dateTimes.toInstant(timestamp, clock);
    }

    public Expr toLocal(Expr instant, Clock clock) {
        return dateTimes.toLocal(instant, clock);
    }

    public Expr atOffsetOf(Expr instant, Clock clock) {
        return dateTimes.atOffsetOf(instant, clock);
    }

    public Expr truncate(Expr timestamp, Interval interval) {
        return dateTimes.truncate(timestamp, interval);
    }

    public Expr lengthPrefixed(List<Hashes.TextValue> values) {
        return hashes.lengthPrefixed(values);
    }

    public Hashes.Digest md5(Expr text) {
        return hashes.md5(text);
    }

    public Hashes.Digest md5OfUtf16(Expr text) {
        return hashes.md5OfUtf16(text);
    }

    public Expr defaultText(Expr value, ColumnType type) {
        return hashes.defaultText(value, type);
    }

    public Expr uuid(Hashes.Digest digest) {
        return hashes.uuid(digest);
    }
}
