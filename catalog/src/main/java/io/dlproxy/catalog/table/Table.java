package io.dlproxy.catalog.table;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table or view. Its name is spelled as the database spells it, and has a schema.
 *
 * @param filter a condition in the engine's SQL; rows that do not meet it are never read
 */
public record Table(
        TableName name,
        List<Column> columns,
        List<Index> indexes,
        boolean isView,
        @Nullable String filter) {
    public Table(TableName name, List<Column> columns, List<Index> indexes, boolean isView) {
        this(name, columns, indexes, isView, null);
    }

    public Table(TableName name, List<Column> columns, List<Index> indexes) {
        this(name, columns, indexes, false);
    }

    public Table where(@Nullable String condition) {
        return new Table(name, columns, indexes, isView, condition);
    }

    /** What a FROM clause names to read its rows, before an alias. {@code hint} follows the name of a filtered table. */
    public String rows(UnaryOperator<String> quote, String hint) {
        return filter == null
                ? name.format(quote)
                : "(SELECT * FROM " + name.format(quote) + hint + " WHERE (" + filter
                        + (filter.contains("--") ? "\n))" : "))");
    }

    public Optional<Column> column(String columnName) {
        return Names.find(columns, Column::name, columnName);
    }

    /** The column that the catalog's {@code setting} names, or a refusal made by {@code refuse}. */
    public Column column(String columnName, String setting, Function<String, DlproxyException> refuse) {
        return column(columnName)
                .orElseThrow(() -> refuse.apply(name + " has no column '" + columnName + "'."
                        + Names.suggestion(
                                columnName, columns.stream().map(Column::name).toList())
                        + " Name the right one in `" + setting + ":`."));
    }

    public List<Column> primaryKey() {
        return indexes.stream()
                .filter(Index::primary)
                .map(Index::columns)
                .findFirst()
                .orElse(List.of());
    }

    /** Whether no two rows without NULLs there agree in all of these columns. */
    public boolean isUnique(Collection<Column> some) {
        return indexes.stream().anyMatch(index -> index.unique() && some.containsAll(index.columns()));
    }

    /** Whether an index starts with these columns, in any order. */
    public boolean isIndexedBy(Collection<Column> some) {
        return startingWith(some).findAny().isPresent();
    }

    /** Whether rows can be looked up cheaply by these columns. */
    public boolean canSeek(Collection<Column> some) {
        return startingWith(some).anyMatch(Index::seekable);
    }

    private Stream<Index> startingWith(Collection<Column> some) {
        return indexes.stream()
                .filter(index -> index.columns().size() >= some.size()
                        && index.columns().subList(0, some.size()).containsAll(some));
    }
}
