package io.dlproxy.rewriter;

import static java.util.Objects.requireNonNull;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.OldName;
import io.dlproxy.catalog.Source;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.lexer.Limits;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.pattern.DeletedKeysPattern;
import io.dlproxy.rewriter.procedure.Call;
import io.dlproxy.rewriter.procedure.Job;
import io.dlproxy.rewriter.procedure.RemoteDeletedKeys;
import io.dlproxy.rewriter.scan.Invocation;
import io.dlproxy.rewriter.scan.Scanner;
import io.dlproxy.rewriter.scan.Shorthand;
import io.dlproxy.rewriter.scan.TableReference;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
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
    private final Map<TableName, Optional<String>> foundNames = new HashMap<>();
    private @Nullable Binder binder;
    private @Nullable Binder planningBinder;

    /** Gives the catalog, when a statement first needs it. */
    @FunctionalInterface
    public interface CatalogSource {
        Catalog read(Definitions definitions) throws SQLException;

        /** Never fails, as plain SQL must run whatever is wrong with the catalog. */
        default OldNames oldNames() {
            return OldNames.NONE;
        }

        /** The schemas in which the database looks for a name that has none. */
        default List<String> searchPath() throws SQLException {
            return List.of();
        }

        /** The database that a connection with this catalog was opened on; null under the agent, which serves all. */
        default @Nullable String ownDatabase() throws SQLException {
            return null;
        }

        /** Whether the current database has this schema, which shows even to a login that sees none of its tables. */
        default boolean hasSchema(String schema) throws SQLException {
            return false;
        }
    }

    public Rewriter(Dialect dialect, Definitions definitions, CatalogSource source) {
        this.dialect = dialect;
        this.definitions = definitions;
        this.source = source;
    }

    /** For an engine without a dialect: refuses a statement that reads a virtual object. */
    public static void refuseVirtual(String sql, String productName) {
        new Scanner(new Tokens(sql, Lexicon.standard("")), name -> false)
                .mentions().stream()
                        .filter(mention -> !mention.isWritten())
                        .findFirst()
                        .ifPresent(mention -> {
                            throw DlproxyException.ofStatement(mention + " is not available on " + productName
                                    + ". Connect to SQL Server, PostgreSQL or DuckDB to use it.");
                        });
    }

    public Rewritten rewrite(String sql) throws SQLException {
        Tokens tokens = new Tokens(sql, dialect.lexicon());
        Scanner scanner = new Scanner(tokens, source.oldNames()::mayInclude);
        Map<TableReference, Invocation> meanings = new LinkedHashMap<>();
        for (TableReference mention : scanner.mentions()) {
            meaning(mention, tokens).ifPresent(invocation -> meanings.put(mention, invocation));
            Limits.checkObjects(meanings.size());
        }
        refuseOldNames(scanner.dynamicReads(), "SQL inside a string", "Send that SQL as a statement of its own.");
        refuseOldNames(
                scanner.materializedReads(), "a materialized view", "Read a view that `dlproxy export` has made.");
        Optional<String> spelledOut = Shorthand.spelledOut(tokens, meanings.keySet());
        if (spelledOut.isPresent()) {
            return rewrite(spelledOut.get());
        }
        Job job = job(tokens, meanings);
        if (job != null) {
            return new Rewritten(sql, List.of(), tokens.parameters().size(), List.of(), job);
        }
        return meanings.isEmpty()
                ? Rewritten.unchanged(sql)
                : new Expander(dialect, planningBinder(), tokens, lostQualifiers(scanner, meanings.keySet()), meanings)
                        .expand();
    }

    private void refuseOldNames(List<TableReference> mentions, String reader, String mend) throws SQLException {
        for (TableReference mention : mentions) {
            if (readOldName(mention).isPresent()) {
                throw DlproxyException.ofStatement(
                        mention + " is an old name, and " + reader + " would read the table that it replaces. " + mend);
            }
        }
    }

    /** The qualifiers of replaced tables. Without its own, a column must not come to mean another table's. */
    private List<Scanner.Qualifier> lostQualifiers(Scanner scanner, Set<TableReference> replaced) throws SQLException {
        Map<String, List<TableReference>> unaliased = scanner.mentions().stream()
                .filter(mention -> mention.isView() && !mention.hasAlias() && !mention.isWritten())
                .collect(Collectors.groupingBy(
                        mention -> Names.fold(mention.name().name())));
        List<Scanner.Qualifier> lost = new ArrayList<>();
        Set<TableName> checked = new HashSet<>();
        for (Scanner.Qualifier qualifier : scanner.qualifiers()) {
            TableName table = qualifier.table();
            List<TableReference> alike = unaliased.getOrDefault(Names.fold(table.name()), List.of());
            if (alike.stream().noneMatch(replaced::contains)
                    || !(Signature.SCHEMA.equalsIgnoreCase(table.schema())
                            || oldName(table).isPresent())) {
                continue;
            }
            for (TableReference other : checked.add(table) ? alike : List.<TableReference>of()) {
                if (!oldName(other.name()).equals(oldName(table))) {
                    throw DlproxyException.ofStatement(
                            table + " is virtual, so its columns cannot be told from those of " + other.name()
                                    + ". Give one of the two an alias.");
                }
            }
            lost.add(qualifier);
        }
        return lost;
    }

    private @Nullable Job job(Tokens tokens, Map<TableReference, Invocation> meanings) throws SQLException {
        for (Map.Entry<TableReference, Invocation> meaning : meanings.entrySet()) {
            if (meaning.getValue().pattern() instanceof DeletedKeysPattern
                    && meaning.getKey().isBare()) {
                DataObject object = catalog().objects().get(meaning.getValue().object());
                if (object.source() instanceof Source.Remote) {
                    return new RemoteDeletedKeys(object.name());
                }
            }
        }
        return Call.parse(tokens).orElse(null);
    }

    /** A job's steps, given the values of its parameters. */
    public Script plan(Job job, Map<Integer, @Nullable String> parameters) throws SQLException {
        return job.plan(dialect, planningBinder(), parameters);
    }

    public Catalog catalog() throws SQLException {
        return binder().catalog();
    }

    public Dialect dialect() {
        return dialect;
    }

    public Binder binder() throws SQLException {
        if (binder == null) {
            binder = new Binder(source.read(definitions), definitions);
        }
        return binder;
    }

    private Binder planningBinder() throws SQLException {
        if (planningBinder == null) {
            planningBinder = binder().withStatistics();
        }
        return planningBinder;
    }

    private Optional<Invocation> meaning(TableReference mention, Tokens tokens) throws SQLException {
        if (mention.isOldName()) {
            Optional<String> spelling = readOldName(mention);
            if (spelling.isEmpty()) {
                return Optional.empty();
            }
            Limits.check(tokens);
            return Optional.of(Invocation.of(catalog().views().get(spelling.get()), dialect.lexicon()));
        }
        if (isReal(mention.name())) {
            return Optional.empty();
        }
        // INSERT INTO psa_history (id) may mean a table that this very batch creates.
        if (mention.isWritten()
                && mention.object().filter(catalog().objects()::has).isPresent()) {
            throw DlproxyException.ofStatement(mention
                    + " is virtual and cannot be written to, also not through an alias. Write to the table itself.");
        }
        if (mention.isWritten()) {
            return Optional.empty();
        }
        Limits.check(tokens);
        return Optional.of(mention.invocation());
    }

    /** The entry under {@code views:} that a mention reads. */
    private Optional<String> readOldName(TableReference mention) throws SQLException {
        Optional<String> found = mention.isWritten() ? Optional.empty() : oldName(mention.name());
        Optional<TableName> target = mention.target();
        return found.isPresent() && target.isPresent() && found.equals(oldName(target.get()))
                ? Optional.empty()
                : found;
    }

    private Optional<String> oldName(TableName name) throws SQLException {
        Optional<String> found = foundNames.get(name);
        if (!foundNames.containsKey(name)) {
            found = source.oldNames().find(name, dialect, definitions, source, this::belongs);
            foundNames.put(name, found);
        }
        return requireNonNull(found);
    }

    private boolean belongs(String spelling, TableName table) throws SQLException {
        OldName entry = catalog().views().get(spelling);
        DataObject object =
                catalog().objects().get(Invocation.of(entry, dialect.lexicon()).object());
        return new HomeDatabase(definitions, source, entry, object).holds(table);
    }

    private boolean isReal(TableName name) throws SQLException {
        Boolean real = realNames.get(name);
        if (real == null) {
            real = (name.database() != null && !name.database().equalsIgnoreCase(definitions.currentDatabase()))
                    || definitions.exists(name);
            realNames.put(name, real);
        }
        return real;
    }
}
