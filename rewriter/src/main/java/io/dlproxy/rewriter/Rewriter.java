package io.dlproxy.rewriter;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Refusal;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.load.Procedures;
import io.dlproxy.rewriter.load.Script;
import io.dlproxy.rewriter.pattern.Patterns;
import io.dlproxy.rewriter.print.PlanPrinter;
import io.dlproxy.rewriter.print.Sql;
import io.dlproxy.rewriter.scan.Argument;
import io.dlproxy.rewriter.scan.Call;
import io.dlproxy.rewriter.scan.Lexicon;
import io.dlproxy.rewriter.scan.Mention;
import io.dlproxy.rewriter.scan.Pattern;
import io.dlproxy.rewriter.scan.Procedure;
import io.dlproxy.rewriter.scan.Scanner;
import io.dlproxy.rewriter.scan.Tokens;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites statements for one database. It remembers what it has read of the catalog and the tables, so its owner
 * replaces it to see changes. It is for one thread at a time.
 */
public final class Rewriter {
    private final Dialect dialect;
    private final Definitions definitions;
    private final CatalogSource source;
    private final Map<TableName, Boolean> realNames = new HashMap<>();
    private @Nullable Binder binder;

    /** Gives the catalog, when a statement first needs it. */
    @FunctionalInterface
    public interface CatalogSource {
        Catalog read(Definitions definitions) throws SQLException;
    }

    public Rewriter(Dialect dialect, Definitions definitions, CatalogSource source) {
        this.dialect = dialect;
        this.definitions = definitions;
        this.source = source;
    }

    /** For an engine without a dialect: refuses a statement that reads a virtual object. */
    public static void refuseVirtual(String sql, String productName) {
        new Scanner(new Tokens(sql, Lexicon.standard("")))
                .mentions().stream()
                        .filter(mention -> !mention.isWritten())
                        .findFirst()
                        .ifPresent(mention -> {
                            throw Refusal.ofStatement(mention.pattern() + " is not available on " + productName
                                    + ". Connect to SQL Server, PostgreSQL or DuckDB to use it.");
                        });
    }

    public Rewritten rewrite(String sql) throws SQLException {
        Tokens tokens = new Tokens(sql, dialect.lexicon());
        Scanner scanner = new Scanner(tokens);
        Call call = call(tokens, scanner);
        if (call != null) {
            return new Rewritten(sql, List.of(), tokens.parameters().size(), call);
        }
        Splice splice = new Splice(sql, tokens.parameters());
        Map<String, Integer> unaliased = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        boolean changed = false;
        for (Mention mention : scanner.mentions()) {
            if (isVirtual(mention)) {
                expand(mention, splice, unaliased);
                changed = true;
            }
        }
        scanner.qualifiers().stream()
                .filter(qualifier -> unaliased.containsKey(qualifier.view()))
                .forEach(qualifier -> splice.remove(qualifier.start(), qualifier.end()));
        return changed ? splice.apply() : Rewritten.unchanged(sql);
    }

    private @Nullable Call call(Tokens tokens, Scanner scanner) throws SQLException {
        for (Mention mention : scanner.mentions()) {
            if (mention.pattern() == Pattern.DELETED_KEYS
                    && mention.isBare()
                    && isVirtual(mention)
                    && mention.arguments().isEmpty()) {
                Optional<DataObject> object =
                        mention.object().map(binder().catalog().objects()::get);
                if (object.map(DataObject::source)
                        .map(DataObject.Source::connection)
                        .isPresent()) {
                    return new Call(
                            Procedure.DELETED_KEYS,
                            new Argument.Literal(object.get().name()),
                            Map.of());
                }
            }
        }
        return Call.parse(tokens).orElse(null);
    }

    /** A call's steps, given the values of its parameters. */
    public Script plan(Call call, Map<Integer, @Nullable String> parameters) throws SQLException {
        return Procedures.plan(dialect, binder(), call, parameters);
    }

    public Catalog catalog() throws SQLException {
        return binder().catalog();
    }

    private boolean isVirtual(Mention mention) throws SQLException {
        TableName name = mention.name();
        if (name.database() != null && !name.database().equalsIgnoreCase(definitions.currentDatabase())) {
            return false;
        }
        Boolean real = realNames.get(name);
        if (real == null) {
            real = definitions.exists(name);
            realNames.put(name, real);
        }
        // INSERT INTO psa_history (id) may mean a table that this very batch creates.
        return !real
                && (!mention.isWritten()
                        || mention.object()
                                .filter(binder().catalog().objects()::has)
                                .isPresent());
    }

    private void expand(Mention mention, Splice splice, Map<String, Integer> unaliased) throws SQLException {
        Pattern pattern = mention.pattern();
        if (mention.isWritten()) {
            throw Refusal.ofStatement(pattern
                    + " is virtual and cannot be written to, also not through an alias. Write to the table itself.");
        }
        List<Argument> arguments = mention.arguments();
        String objectName = mention.object()
                .orElseThrow(() -> mention.misused("needs an object's name first, not a ? or an expression"));
        Optional<Mention.Hint> dirtyRead = mention.dirtyRead();
        DataObject object = binder().catalog().objects().get(objectName);
        Rel plan = Patterns.plan(dialect, binder(), pattern, object, arguments);
        Sql table = PlanPrinter.derivedTable(plan, dialect.syntax(), dirtyRead.isPresent() ? " WITH (NOLOCK)" : "");
        splice.replace(
                mention.start(),
                mention.end(),
                table,
                mention.hasAlias() ? "" : " AS " + alias(mention, unaliased) + " ");
        dirtyRead.ifPresent(hint -> splice.remove(hint.start(), hint.end()));
    }

    /** A view keeps its name. So does a call, but the second of one pattern gets a number, as two may meet in a join. */
    private String alias(Mention mention, Map<String, Integer> unaliased) {
        String name = mention.name().name();
        int count = unaliased.merge(name, 1, Integer::sum);
        return dialect.syntax().quote(dialect.fold(count == 1 || mention.isView() ? name : name + "_" + count));
    }

    private Binder binder() throws SQLException {
        if (binder == null) {
            binder = new Binder(source.read(definitions), definitions);
        }
        return binder;
    }
}
