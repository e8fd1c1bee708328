package io.dlproxy.tck.harness;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.TestWatcher;

/** Runs each {@link EngineTest} on its engines, and reports at the end what ran where. */
final class Engines implements TestTemplateInvocationContextProvider {
    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return true;
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        ExtensionContext.Store suite = context.getRoot().getStore(Namespace.GLOBAL);
        Engine[] named = annotation(context).value();
        return Stream.of(named.length == 0 ? Engine.values() : named)
                .map(engine -> suite.computeIfAbsent(engine, Run::new, Run.class));
    }

    private static EngineTest annotation(ExtensionContext context) {
        return context.getRequiredTestMethod().getAnnotation(EngineTest.class);
    }

    private static final class Run
            implements TestTemplateInvocationContext,
                    ExecutionCondition,
                    ParameterResolver,
                    TestWatcher,
                    AutoCloseable {
        private final Server server;
        private final List<String> skipped = new ArrayList<>();
        private int passed;
        private int failed;

        Run(Engine engine) {
            server = new Server(engine);
        }

        @Override
        public String getDisplayName(int invocation) {
            return server.engine.name();
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            if (server.absence != null) {
                return ConditionEvaluationResult.disabled(server.engine + " is not run: " + server.absence);
            }
            return Stream.of(annotation(context).needs())
                    .filter(capability -> !server.engine.has(capability))
                    .findFirst()
                    .map(capability ->
                            ConditionEvaluationResult.disabled(server.engine + " lacks " + capability.description))
                    .orElse(ConditionEvaluationResult.enabled(server.version));
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Db.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getStore(Namespace.GLOBAL).computeIfAbsent(Db.class, type -> {
                try {
                    return new Db(server);
                } catch (IOException | SQLException e) {
                    throw new IllegalStateException(e);
                }
            });
        }

        @Override
        public void testSuccessful(ExtensionContext context) {
            passed++;
        }

        @Override
        public void testFailed(ExtensionContext context, Throwable cause) {
            failed++;
        }

        @Override
        public void testAborted(ExtensionContext context, Throwable cause) {
            skip(context, cause.getMessage());
        }

        @Override
        public void testDisabled(ExtensionContext context, Optional<String> reason) {
            if (server.absence == null) {
                skip(context, reason.orElse(""));
            }
        }

        private void skip(ExtensionContext context, String reason) {
            skipped.add(context.getRequiredTestClass().getSimpleName() + "."
                    + context.getRequiredTestMethod().getName() + ": " + reason);
        }

        @Override
        public void close() throws Exception {
            System.out.println(
                    server.absence != null
                            ? "TCK on " + server.engine + ": NOT RUN, " + server.absence
                            : "TCK on %s (%s): %d passed, %d failed, %d skipped"
                                    .formatted(server.engine, server.version, passed, failed, skipped.size()));
            skipped.forEach(reason -> System.out.println("  skipped " + reason));
            server.close();
        }
    }
}
