package io.dlproxy.rewriter.load;

import static java.util.stream.Collectors.joining;

import io.dlproxy.rewriter.algebra.Rel;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.StepPrinter;
import io.dlproxy.rewriter.print.PlanPrinter;
import io.dlproxy.rewriter.rule.Optimizer;
import io.dlproxy.rewriter.step.Script;
import java.util.stream.Stream;

/** The one place where the plans of loads and checks become SQL. */
public record LoadSql(Dialect dialect) {
    /** The plan's query, in parentheses. */
    public String of(Rel plan) {
        return PlanPrinter.text(Optimizer.ofStep(plan), dialect.syntax());
    }

    public StepPrinter printer(StepPrinter.Host host) {
        return dialect.stepPrinter(host, this::of);
    }

    /** All statements of a script, for people to read. */
    public String explain(Script script) {
        StepPrinter printer = printer(StepPrinter.Host.OWN_TRANSACTION);
        return Stream.of(
                        script.setup().statements().stream(),
                        script.allSteps().stream().flatMap(step -> printer.statements(step).stream()),
                        Stream.ofNullable(script.query()))
                .flatMap(statements -> statements)
                .map(sql -> sql.endsWith(";") ? sql : sql + ";")
                .collect(joining("\n\n"));
    }
}
