package io.dlproxy.agent;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.yaml.CatalogFile;
import io.dlproxy.runtime.connect.AgentProtocol;
import io.dlproxy.runtime.connect.Setting;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code -javaagent:dlproxy-agent.jar=<catalog>}. A program that ran without the agent's help would read the tables that
 * old names replace, so whatever goes wrong here stops it, or at least its use of Microsoft's driver.
 */
public final class Agent implements ClassFileTransformer {
    /** Without {@code com.}, to match a program that has relocated the driver too. */
    private static final String MICROSOFTS = "microsoft/sqlserver/jdbc/SQLServer";

    private Agent() {}

    public static void premain(@Nullable String argument, Instrumentation instrumentation) {
        String catalog = argument == null || argument.isBlank()
                ? Objects.toString(System.getenv(Setting.CATALOG.variable()), "")
                : argument;
        try {
            if (!catalog.isBlank()) {
                CatalogFile.read(catalog);
            }
        } catch (DlproxyException refusal) {
            stop(String.valueOf(refusal.getMessage()));
        }
        if (Stream.of(instrumentation.getAllLoadedClasses())
                .anyMatch(loaded -> loaded.getName().replace('.', '/').endsWith(MICROSOFTS + "Connection"))) {
            stop("Microsoft's driver was loaded before the agent. Put this -javaagent before the others.");
        }
        System.setProperty(AgentProtocol.PROPERTY, catalog);
        instrumentation.addTransformer(new Agent());
    }

    /** Exits, since the JVM takes an exception from an agent for a crash of its own. */
    @SuppressWarnings("SystemExitOutsideMain")
    private static void stop(String reason) {
        System.err.println(DlproxyException.PREFIX + reason + " The agent does not let the program start.");
        System.exit(1);
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (name == null || !name.contains(MICROSOFTS)) {
            return null;
        }
        try {
            return Hooks.insert(loader, name.replace('/', '.'), bytes);
        } catch (RuntimeException | LinkageError e) {
            System.err.println(
                    DlproxyException.PREFIX + "the agent cannot work in this version of Microsoft's driver (" + e
                            + "), and keeps it from loading. Use another version, or a jdbc:dlproxy: URL without the agent.");
            // The JVM ignores a transformer's exception and loads the class as it is. It cannot load this.
            return new byte[1];
        }
    }
}
