package io.dlproxy.rewriter;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.TableGuard;
import io.dlproxy.rewriter.lexer.Tokens;
import io.dlproxy.rewriter.print.PlanPrinter;
import io.dlproxy.rewriter.print.Sql;
import io.dlproxy.rewriter.rule.Optimizer;
import io.dlproxy.rewriter.scan.Invocation;
import io.dlproxy.rewriter.scan.Scanner;
import io.dlproxy.rewriter.scan.Statements;
import io.dlproxy.rewriter.scan.TableReference;
import io.dlproxy.rewriter.usage.QueryUsage;
import io.dlproxy.rewriter.usage.UsageAnalyzer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Replaces each virtual object of one statement by a derived table. */
record Expander(
        Dialect dialect,
        Binder binder,
        Tokens tokens,
        List<Scanner.Qualifier> qualifiers,
        Map<TableReference, Invocation> meanings) {
    /** Below SQL Server's limit of 2,100 in a statement. */
    private static final int MAX_PARAMETERS = 2000;

    Rewritten expand() throws SQLException {
        Function<TableReference, QueryUsage> requests = UsageAnalyzer.of(tokens, meanings.keySet(), dialect::fold);
        Rewritten planned = expand(requests);
        return planned.origins().size() <= MAX_PARAMETERS
                ? planned
                : expand(mention -> QueryUsage.unread("its parameters are too many to repeat"));
    }

    private Rewritten expand(Function<TableReference, QueryUsage> requests) throws SQLException {
        Splice splice = new Splice(tokens.sql(), tokens.parameters());
        Map<String, Integer> unaliased = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<Rewritten.Expansion> expansions = new ArrayList<>();
        Statements statements = new Statements(tokens);
        for (Map.Entry<TableReference, Invocation> meaning : meanings.entrySet()) {
            TableReference mention = meaning.getKey();
            Optional<TableReference.Hint> dirtyRead = mention.dirtyRead();
            Set<TableName> used = new LinkedHashSet<>();
            Binder tables = (statements.mayChangeBefore(mention.start())
                            ? binder.unqualified()
                            : statements.isStored(mention.start()) ? binder : binder.withOwnTables())
                    .reportingTo(used);
            QueryPlan plan =
                    QueryPlan.of(dialect, tables, meaning.getValue(), requests.apply(mention), Optimizer.ALL_RULES);
            Sql table = PlanPrinter.derivedTable(
                    plan.rel(), dialect.syntax(), dirtyRead.isPresent() ? " WITH (NOLOCK)" : "");
            TableGuard.Wrapping guard = guard(statements, mention, meaning.getValue(), plan, used);
            splice.replace(
                    mention.start(),
                    mention.end(),
                    guard.before(),
                    table,
                    guard.after() + (mention.hasAlias() ? "" : " AS " + alias(mention, unaliased) + " "));
            dirtyRead.ifPresent(hint -> splice.remove(hint.start(), hint.end()));
            expansions.add(new Rewritten.Expansion(meaning.getValue(), plan.choices()));
        }
        qualifiers.forEach(qualifier -> splice.remove(qualifier.start(), qualifier.end()));
        return splice.apply(expansions);
    }

    /** The driver checks a plan just before it sends it, which is too early for one that does not run at once. */
    private TableGuard.Wrapping guard(
            Statements statements, TableReference mention, Invocation call, QueryPlan plan, Set<TableName> used)
            throws SQLException {
        boolean later = statements.mayChangeBefore(mention.start());
        boolean stored = statements.isStored(mention.start());
        boolean compares = call.pattern().comparesColumns();
        // What is bound to its tables' schema cannot read a system view.
        if (!later && !(stored && compares && !statements.has("SCHEMABINDING"))) {
            return TableGuard.Wrapping.NONE;
        }
        TableGuard guard = new TableGuard(
                dialect,
                binder.definitions(),
                compares || !stored,
                stored
                        ? call + " became part of this view or routine. Create that again."
                        : call + " was planned, which was before the statements ahead of it ran. Send it on its own.");
        for (TableName table : used) {
            if (later && table.schema() == null && statements.mayDeclare(table.name())) {
                throw DlproxyException.ofStatement(mention + " reads the table " + table
                        + ", which a WITH of that name would hide. Rename that, or send the statement on its own.");
            }
            guard.expect(table, /* noRowSecurity= */ false);
        }
        if (mention.isOldName()) {
            guard.expectScope(mention.name());
        }
        return guard.around(plan.columns());
    }

    /** A view keeps its name. So does a call, but the second of one pattern gets a number, as two may meet in a join. */
    private String alias(TableReference mention, Map<String, Integer> unaliased) {
        String name = mention.name().name();
        int count = unaliased.merge(name, 1, Integer::sum);
        return mention.isView()
                ? mention.typedName()
                : dialect.syntax().quote(dialect.fold(count == 1 ? name : name + "_" + count));
    }
}
