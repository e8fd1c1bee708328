package io.dlproxy.bench.driver;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs this package's benchmarks, and prints them as Markdown. JMH's progress goes to standard error. */
public final class DriverCost {
    private final Map<String, RunResult> results = new HashMap<>();

    private DriverCost(Collection<RunResult> runs) {
        for (RunResult run : runs) {
            String contender = run.getParams().getParam("contender");
            results.put(run.getPrimaryResult().getLabel() + (contender == null ? "" : " " + contender), run);
        }
    }

    public static void run() {
        run(new OptionsBuilder());
    }

    static void run(ChainedOptionsBuilder options) {
        options.include(DriverCost.class.getPackageName())
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true);
        try {
            new DriverCost(new Runner(
                                    options.build(),
                                    OutputFormatFactory.createFormatInstance(System.err, VerboseMode.NORMAL))
                            .run())
                    .print();
        } catch (RunnerException e) {
            throw new IllegalStateException("a benchmark failed", e);
        }
    }

    private void print() {
        System.out.println(
                "| Plain SQL | Prepare, run and close | Read a row of 4 columns | Bytes per row |\n|---|--:|--:|--:|");
        for (Contender contender : Contender.values()) {
            Result<?> allocated = requireNonNull(
                    result("row " + contender).getSecondaryResults().get("gc.alloc.rate.norm"));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %s | %.1f |%n",
                    contender.label,
                    time("statement " + contender),
                    time("row " + contender),
                    allocated.getScore());
        }
        System.out.printf("""

                | Rewrite | Time |
                |---|--:|
                | Seen before | %s |
                | The same, with the check that its tables are unchanged | %s |
                | New, when warm, with that check | %s |
                | The first in a new JVM | %s |
                """, time("seen"), time("checked"), time("fresh"), time("first"));
    }

    /** The mean, with JMH's 99.9% confidence interval. */
    private String time(String name) {
        Result<?> time = result(name).getPrimaryResult();
        return String.format(
                Locale.ROOT,
                "%,.2f ± %,.2f %s",
                time.getScore(),
                time.getScoreError(),
                time.getScoreUnit().replace("/op", ""));
    }

    private RunResult result(String name) {
        return requireNonNull(results.get(name), name);
    }
}
