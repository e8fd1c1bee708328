package io.dlproxy.build;

import static net.bytebuddy.matcher.ElementMatchers.is;
import static net.bytebuddy.matcher.ElementMatchers.isConstructor;
import static net.bytebuddy.matcher.ElementMatchers.isNative;
import static net.bytebuddy.matcher.ElementMatchers.isStatic;

import java.util.stream.Stream;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.build.Plugin;
import net.bytebuddy.description.field.FieldDescription;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.modifier.TypeManifestation;
import net.bytebuddy.description.modifier.Visibility;
import net.bytebuddy.description.type.TypeDefinition;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.DynamicType;
import net.bytebuddy.dynamic.scaffold.MethodGraph;
import net.bytebuddy.implementation.MethodCall;

/** Generates the plain delegation of each {@code Forwarding} wrapper, as that class describes. */
public final class WrapperGenerator implements Plugin {
    @Override
    public boolean matches(TypeDescription type) {
        return !type.getDeclaredMethods().filter(isNative()).isEmpty();
    }

    @Override
    public DynamicType.Builder<?> apply(
            DynamicType.Builder<?> builder, TypeDescription wrapper, ClassFileLocator locator) {
        DynamicType.Builder<?> subclass = new ByteBuddy(ClassFileVersion.JAVA_V17)
                .subclass(wrapper)
                .name(wrapper.getName() + "$Generated")
                .modifiers(Visibility.PUBLIC, TypeManifestation.FINAL);
        for (MethodGraph.Node node :
                MethodGraph.Compiler.DEFAULT.compile((TypeDefinition) wrapper).listNodes()) {
            MethodDescription method = node.getRepresentative();
            if (method.getDeclaringType().isInterface()) { // not written by hand; default methods count too
                subclass = subclass.method(is(method.asDefined())).intercept(delegation(wrapper, method));
            }
        }
        DynamicType generated = subclass.make();
        MethodDescription constructor = generated
                .getTypeDescription()
                .getDeclaredMethods()
                .filter(isConstructor())
                .getOnly();
        return builder.method(isNative().and(isStatic()))
                .intercept(MethodCall.construct(constructor).withAllArguments())
                .require(generated);
    }

    private static MethodCall delegation(TypeDescription wrapper, MethodDescription method) {
        FieldDescription real = hierarchy(wrapper)
                .flatMap(type -> type.getDeclaredFields().stream())
                .filter(field -> field.getType()
                        .asErasure()
                        .isAssignableTo(method.getDeclaringType().asErasure()))
                .findFirst()
                .orElseThrow();
        MethodCall call = MethodCall.invoke(method).onField(real).withAllArguments();
        return hierarchy(wrapper)
                .flatMap(type -> type.getDeclaredMethods().stream())
                .filter(wrap -> wrap.getName().equals("wrap")
                        && wrap.getReturnType()
                                .asErasure()
                                .equals(method.getReturnType().asErasure()))
                .findFirst()
                .map(wrap -> MethodCall.invoke(wrap).withMethodCall(call))
                .orElse(call);
    }

    private static Stream<TypeDescription> hierarchy(TypeDescription type) {
        TypeDescription.Generic parent = type.getSuperClass();
        return parent == null ? Stream.of(type) : Stream.concat(Stream.of(type), hierarchy(parent.asErasure()));
    }

    @Override
    public void close() {}
}
