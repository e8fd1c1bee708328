package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.eq;
import static io.dlproxy.rewriter.algebra.Exprs.infix;
import static io.dlproxy.rewriter.algebra.Exprs.isAnyOf;
import static io.dlproxy.rewriter.algebra.Exprs.isNull;
import static io.dlproxy.rewriter.algebra.Exprs.ne;
import static io.dlproxy.rewriter.algebra.Exprs.not;
import static io.dlproxy.rewriter.algebra.Exprs.number;
import static io.dlproxy.rewriter.algebra.Exprs.or;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import com.google.common.collect.Lists;
import io.dlproxy.catalog.Conventions.Indicators;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.bound.Feed;
import io.dlproxy.catalog.bound.Psa;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Exprs;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.algebra.TableScan;
import io.dlproxy.rewriter.dialect.Scalars;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads and writes change indicators. An unknown value is an error, as it might mean a delete. */
public final class Indicator {
    public static final Expr LIVE = number(0);
    public static final Expr DELETED = number(1);
    public static final Expr SKIPPED = number(2);

    /** What loaders and CDC tools write for an insert or an update; 2 and 4 are SQL Server's. */
    private static final List<String> UPSERTS =
            List.of("C", "I", "U", "R", "INSERT", "UPDATE", "CHANGE", "CREATE", "UPSERT", "2", "4");

    private Indicator() {}

    /** {@link #LIVE} or {@link #DELETED} for a stored indicator; NULL, as an outer join leaves it, is live. */
    public static Expr stateOfStored(Scalars scalars, DataObject object, Table table, Column column, Expr value) {
        Indicators known = object.conventions().indicators();
        ColumnType type = column.type();
        Stream<String> usual = Stream.of("C", "I", "U", "Insert", "Update", "Change")
                .filter(text -> type.kind() == Kind.TEXT
                        && text.length() <= type.size()
                        && !text.equalsIgnoreCase(known.delete()));
        List<Expr> live = Stream.concat(Stream.of(known.insert(), known.update()), usual)
                .distinct()
                .map(text -> Literals.of(text, type))
                .toList();
        // DuckDB would make a join of a list of five.
        Expr isListed = or(Lists.partition(live, 4).stream()
                .map(some -> isAnyOf(value, some))
                .toList());
        return when(
                or(isListed, isNull(value)),
                LIVE,
                eq(value, Literals.of(known.delete(), type)),
                DELETED,
                new RaiseError(scalars)
                        .raise(
                                ErrorCode.INVALID_VALUE,
                                table.name() + " has the unknown indicator ",
                                type.kind() == Kind.TEXT
                                        ? value
                                        : scalars.strings().text(value, type),
                                ". Set `indicators:` in the catalog."));
    }

    /** {@link #LIVE}, {@link #DELETED} or {@link #SKIPPED} for a row of the feed. */
    public static Expr stateOfChange(Scalars scalars, Feed feed, TableScan row) {
        Column indicator = feed.indicator();
        Column deleteIf = feed.deleteIf();
        Expr ofUpsert = deleteIf == null ? LIVE : stateByValue(scalars, feed, deleteIf, row.get(deleteIf));
        return indicator == null ? ofUpsert : stateByIndicator(scalars, feed, indicator, row, ofUpsert);
    }

    /** Any value is a delete, but for false, which would mean the opposite. */
    private static Expr stateByValue(Scalars scalars, Feed feed, Column column, Expr value) {
        return when(
                isNull(value),
                LIVE,
                column.type().kind() == Kind.BOOLEAN ? eq(word(scalars, column, value), string("0")) : Exprs.FALSE,
                new RaiseError(scalars)
                        .raise(
                                ErrorCode.INVALID_VALUE,
                                feed.rows().table().name() + " has ",
                                word(scalars, column, value),
                                " in " + column.name()
                                        + ", which `deleteIf:` would take for a delete. Name a flag in `indicator:`, with `delete: [true]`."),
                DELETED);
    }

    private static Expr stateByIndicator(Scalars scalars, Feed feed, Column column, TableScan row, Expr ofUpsert) {
        DataObject.Changes declared = feed.declared();
        Indicators known = feed.rows().psa().object().conventions().indicators();
        boolean truth = column.type().kind() == Kind.BOOLEAN;
        List<String> deletes = declared.delete().isEmpty() ? List.of(known.delete()) : declared.delete();
        List<String> upserts = !declared.upsert().isEmpty()
                ? declared.upsert()
                : truth && !declared.delete().isEmpty()
                        ? List.of("0", "1")
                        : Rel.concat(List.of(known.insert(), known.update()), UPSERTS);
        Expr word = word(scalars, column, row.get(column));
        Expr unknown = new RaiseError(scalars)
                .raiseIf(
                        ErrorCode.INVALID_VALUE,
                        or(isNull(row.get(column)), not(isAnyOf(word, words(column, upserts)))),
                        feed.rows().table().name() + " has the unknown indicator ",
                        coalesce(word, string("NULL")),
                        ". List it under `upsert:`, `delete:` or `skip:` in the catalog.");
        return when(
                isAnyOf(word, words(column, deletes)),
                DELETED,
                isAnyOf(word, words(column, declared.skip())),
                SKIPPED,
                ofUpsert.equals(LIVE) ? unknown : infix(unknown, " + ", ofUpsert));
    }

    public static Expr isLive(Expr state) {
        return ne(state, DELETED); // planners expect most rows to pass <>
    }

    /** The indicator for a row that is new or changed. */
    public static Expr ofUpsert(Psa psa, Expr isNew) {
        Indicators known = psa.object().conventions().indicators();
        return known.insert().equals(known.update())
                ? stored(psa, known.insert())
                : when(isNew, stored(psa, known.insert()), stored(psa, known.update()));
    }

    public static Expr ofDelete(Psa psa) {
        return stored(psa, psa.object().conventions().indicators().delete());
    }

    private static Expr stored(Psa psa, String text) {
        ColumnType type = psa.indicator().type();
        if (type.kind() == Kind.TEXT && text.length() > type.size()) {
            throw psa.object()
                    .refuse("the indicator '" + text + "' does not fit "
                            + psa.indicator().name() + " " + type.declaration()
                            + ". Widen the column, or correct `indicators:`.");
        }
        return cast(string(text), type.declaration());
    }

    private static Expr word(Scalars scalars, Column column, Expr value) {
        if (column.type().kind() == Kind.BOOLEAN) {
            return scalars.hashes().defaultText(value, column.type());
        }
        return sql("UPPER(RTRIM(", scalars.strings().text(value, column.type()), "))");
    }

    private static List<Expr> words(Column column, List<String> texts) {
        boolean truth = column.type().kind() == Kind.BOOLEAN;
        return texts.stream()
                .map(text -> text.strip().toUpperCase(Locale.ROOT))
                .map(word -> truth ? word.replace("TRUE", "1").replace("FALSE", "0") : word)
                .distinct()
                .map(Exprs::string)
                .toList();
    }
}
