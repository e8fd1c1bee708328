package io.dlproxy.rewriter.value;

import static io.dlproxy.rewriter.algebra.Exprs.cast;
import static io.dlproxy.rewriter.algebra.Exprs.coalesce;
import static io.dlproxy.rewriter.algebra.Exprs.sql;
import static io.dlproxy.rewriter.algebra.Exprs.string;
import static io.dlproxy.rewriter.algebra.Exprs.verbatim;
import static io.dlproxy.rewriter.algebra.Exprs.when;

import com.google.common.collect.Lists;
import io.dlproxy.catalog.Conventions.Recipe;
import io.dlproxy.catalog.Conventions.Role;
import io.dlproxy.catalog.bound.Extract;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.algebra.Expr;
import io.dlproxy.rewriter.algebra.Field;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Hashes;
import io.dlproxy.rewriter.dialect.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The checksum of a source's row. Stored checksums depend on every byte of these recipes: they never change. */
public final class Checksum {
    private final Scalars scalars;
    private final Extract extract;
    private final Column column;
    private final Recipe recipe;

    private Checksum(Scalars scalars, Extract extract, Column column) {
        this.scalars = scalars;
        this.extract = extract;
        this.column = column;
        this.recipe = extract.psa().object().conventions().checksumRecipe();
    }

    /** Absent if the PSA stores no checksum. */
    public static Optional<Checksum> of(Scalars scalars, Extract extract) {
        return extract.psa().column(Role.CHECKSUM).map(column -> new Checksum(scalars, extract, column));
    }

    public Column column() {
        return column;
    }

    /** The source's columns that the recipe reads as the source has them, in the source's order. */
    public List<Column> rawInputs() {
        if (extract.checksum() != null) {
            return List.of(extract.checksum().source());
        }
        if (recipe instanceof Recipe.OwnSql) {
            return extract.table().columns();
        }
        List<Column> delivered =
                extract.pairs().stream().map(Extract.Pair::source).toList();
        return recipe == Recipe.Named.VDW
                ? extract.table().columns().stream().filter(delivered::contains).toList()
                : List.of();
    }

    /** The relation to compute it over: the user's own SQL must find the source's columns under their names. */
    public Rel prepare(Rel rows, List<Field> raw) {
        boolean byName = extract.checksum() == null && recipe instanceof Recipe.OwnSql;
        return byName
                ? rows.select(Rel.concat(raw, rows.fields()).stream().distinct().toList())
                        .as("changed")
                : rows;
    }

    public Conversion conversion() {
        return new Conversion(
                scalars,
                extract.checksum() == null ? column : extract.checksum().source(),
                column);
    }

    /** From the fields of {@link #rawInputs}, and the business values in their common types. */
    public Value value(List<Field> raw, List<Value> business) {
        Conversion conversion = conversion();
        return new Value(
                Field.of(
                        column.name(),
                        extract.checksum() == null ? compute(raw, business) : conversion.ofSource(raw.get(0))),
                conversion);
    }

    private Expr compute(List<Field> raw, List<Value> business) {
        if (recipe instanceof Recipe.OwnSql own) {
            return verbatim(own.expression(), raw);
        }
        return inColumnType(recipe == Recipe.Named.VDW ? vdw(raw) : exact(business));
    }

    /** Length prefixes keep any two different rows from having the same text. */
    private Hashes.Digest exact(List<Value> business) {
        return scalars.hashes()
                .md5(scalars.hashes()
                        .lengthPrefixed(business.stream()
                                .map(value -> text(value.conversion(), value.field()))
                                .toList()));
    }

    /** A value of the common type as the recipe exact reads it. */
    public static Hashes.TextValue text(Conversion conversion, Expr value) {
        return new Hashes.TextValue(
                value, conversion.text(value), conversion.commonType().textLength());
    }

    /** What the recipe exact gives those of these values for whose index the condition holds. */
    public Expr exactOfSome(List<Hashes.TextValue> values, IntFunction<Expr> included) {
        List<Expr> pieces = IntStream.range(0, values.size())
                .mapToObj(i ->
                        when(included.apply(i), scalars.hashes().lengthPrefixed(List.of(values.get(i))), string("")))
                .toList();
        long length = values.stream().mapToLong(value -> value.length() + 11).sum();
        // In groups, as an engine limits how deep an expression may be.
        return inColumnType(scalars.hashes()
                .md5(scalars.strings()
                        .concat(
                                Lists.partition(pieces, 50).stream()
                                        .map(group -> scalars.strings().concat(group, length))
                                        .toList(),
                                length)));
    }

    private Hashes.Digest vdw(List<Field> raw) {
        List<Column> columns = rawInputs();
        List<Expr> pieces = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            Expr text = sql(
                    "RTRIM(",
                    scalars.hashes().defaultText(raw.get(i), columns.get(i).type()),
                    ")");
            pieces.addAll(List.of(coalesce(text, string("N/A")), string("#~!")));
        }
        return scalars.hashes().md5OfUtf16(scalars.strings().concat(pieces, 103L * columns.size()));
    }

    private Expr inColumnType(Hashes.Digest md5) {
        ColumnType type = column.type();
        if (type.kind() == Kind.BINARY && type.size() >= 16) {
            return md5.bytes();
        }
        if (type.kind() == Kind.TEXT && type.size() >= 32) {
            return cast(md5.digits(), type.declaration());
        }
        if (type.kind() == Kind.UUID) {
            return scalars.hashes().uuid(md5);
        }
        throw extract.psa()
                .object()
                .refuse(column.name() + " " + type.declaration()
                        + " cannot hold an MD5 checksum. Make it 16 bytes or 32"
                        + " characters wide, or give `checksumRecipe: {sql: …}`.");
    }
}
