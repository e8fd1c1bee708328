package io.dlproxy.agent;

import static net.bytebuddy.matcher.ElementMatchers.isConstructor;
import static net.bytebuddy.matcher.ElementMatchers.isPublic;
import static net.bytebuddy.matcher.ElementMatchers.namedOneOf;
import static net.bytebuddy.matcher.ElementMatchers.none;
import static net.bytebuddy.matcher.ElementMatchers.not;
import static net.bytebuddy.matcher.ElementMatchers.takesArgument;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.Connection;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.modifier.FieldPersistence;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.dynamic.scaffold.TypeValidation;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import net.bytebuddy.matcher.ElementMatcher;
import net.bytebuddy.pool.TypePool;
import org.jspecify.annotations.Nullable;

/**
 * Gives Microsoft's connection and statements a field for a handler, which their public methods ask first. The code that
 * goes into them names only the JDK's types, as their class loader may not see ours.
 */
final class Hooks {
    static final String FIELD = "dlproxyHandler";

    private Hooks() {}

    /** The class with its hooks, or null if it needs none. */
    static byte @Nullable [] insert(@Nullable ClassLoader loader, String name, byte[] bytes) {
        String simpleName = name.substring(name.lastIndexOf('.') + 1);
        ElementMatcher<? super MethodDescription> hooked = switch (simpleName) {
            case "SQLServerConnection" ->
                namedOneOf(
                        "createStatement",
                        "prepareStatement",
                        "prepareCall",
                        "nativeSQL",
                        "setCatalog",
                        "commit",
                        "rollback");
            // A prepared statement that is planned anew passes all its calls on to another.
            case "SQLServerStatement", "SQLServerPreparedStatement", "SQLServerCallableStatement" ->
                not(namedOneOf("toString", "equals", "hashCode", "unwrap", "isWrapperFor"));
            default -> null;
        };
        if (hooked == null) {
            return null;
        }
        ClassFileLocator classes = new ClassFileLocator.Compound(
                ClassFileLocator.Simple.of(name, bytes), ClassFileLocator.ForClassLoader.of(loader));
        TypePool types = TypePool.Default.WithLazyResolution.of(classes);
        TypeDescription type = types.describe(name).resolve();
        if (type.getDeclaredMethods()
                .filter(hooked)
                .filter(takesArgument(0, String.class).or(takesArgument(0, int.class)))
                .filter(isPublic())
                .isEmpty()) {
            throw new IllegalStateException(simpleName + " has none of the methods that take SQL or its parameters");
        }
        return new ByteBuddy()
                .with(TypeValidation.DISABLED)
                .with(MethodGraph.Compiler.ForDeclaredMethods.INSTANCE)
                .redefine(type, classes)
                .defineField(FIELD, InvocationHandler.class, Visibility.PUBLIC, FieldPersistence.TRANSIENT)
                .visit(Advice.to(Ask.class)
                        .on(method -> isPublic().matches(method)
                                && method.isVirtual()
                                && !method.isBridge()
                                && hooked.matches(method)))
                .visit(Advice.to(Open.class).on(simpleName.equals("SQLServerConnection") ? isConstructor() : none()))
                .make(types)
                .getBytes();
    }

    /** A new connection gets its handler from the class loader that has the agent. */
    static final class Open {
        private Open() {}

        @Advice.OnMethodExit
        @SuppressWarnings("UnusedVariable") // assigning the parameter sets the field
        static void exit(
                @Advice.This Object connection,
                @Advice.FieldValue(value = FIELD, readOnly = false) InvocationHandler handler)
                throws ReflectiveOperationException {
            handler = (InvocationHandler) ClassLoader.getSystemClassLoader()
                    .loadClass("io.dlproxy.agent.Interceptor")
                    .getConstructor(Connection.class)
                    .newInstance(connection);
        }
    }

    /** A handler answers null to let the method run, or else an array that holds the method's result. */
    static final class Ask {
        private Ask() {}

        @Advice.OnMethodEnter(skipOn = Advice.OnNonDefaultValue.class)
        static @Nullable Object enter(
                @Advice.FieldValue(FIELD) @Nullable InvocationHandler handler,
                @Advice.This Object self,
                @Advice.Origin Method method,
                @Advice.AllArguments Object[] arguments)
                throws Throwable {
            return handler == null ? null : handler.invoke(self, method, arguments);
        }

        @Advice.OnMethodExit
        @SuppressWarnings("UnusedVariable") // assigning the parameter sets the result
        static void exit(
                @Advice.Enter @Nullable Object answer,
                @Advice.Return(readOnly = false, typing = Assigner.Typing.DYNAMIC) Object result) {
            if (answer != null) {
                result = ((Object[]) answer)[0];
            }
        }
    }
}
