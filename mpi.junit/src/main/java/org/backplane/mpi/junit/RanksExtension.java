package org.backplane.mpi.junit;

import java.lang.reflect.Method;
import java.util.Objects;
import java.util.stream.Stream;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** Replaces JUnit's one call of a test method by a call on each rank. */
final class RanksExtension implements InvocationInterceptor, ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return (type == Mpi.class || type == Communicator.class)
                && context.getTestMethod()
                        .filter(parameter.getDeclaringExecutable()::equals)
                        .isPresent();
    }

    /** Each rank puts its own value in. */
    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return null;
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        invocation.skip();
        for (int size : sizes(context)) {
            RankedTest.run(
                    size,
                    mpi -> ReflectionSupport.invokeMethod(
                            call.getExecutable(), call.getTarget().orElse(null), arguments(call, mpi)));
        }
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        interceptTestMethod(invocation, call, context);
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        throw new ExtensionConfigurationException("@Ranks cannot run a @TestFactory; use @ParameterizedTest");
    }

    /** The nearest annotation counts: the method's, its class's, or an enclosing class's. */
    private static int[] sizes(ExtensionContext context) {
        int[] sizes = Stream.iterate(
                        context, Objects::nonNull, inner -> inner.getParent().orElse(null))
                .flatMap(each -> AnnotationSupport.findAnnotation(each.getElement(), Ranks.class).stream())
                .findFirst()
                .orElseThrow()
                .value();
        if (sizes.length == 0) {
            throw new ExtensionConfigurationException("@Ranks has no number of ranks; give one, as in @Ranks(4)");
        }
        return sizes;
    }

    private static Object[] arguments(ReflectiveInvocationContext<Method> call, Mpi mpi) {
        Object[] arguments = call.getArguments().toArray();
        Class<?>[] types = call.getExecutable().getParameterTypes();
        for (int i = 0; i < types.length; i++) {
            arguments[i] = types[i] == Mpi.class ? mpi : types[i] == Communicator.class ? mpi.world() : arguments[i];
        }
        return arguments;
    }
}
