package org.backplane.it.misuse;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.GpuException;
import org.backplane.memory.Allocator;
import org.backplane.memory.Span;
import org.backplane.mpi.Attributes;
import org.backplane.mpi.DynamicProcesses;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Port;
import org.jspecify.annotations.Nullable;

/** Every method that can be reached from the services, so that a new one is misused too; and what each may throw. */
final class Api {
    /** These end the job, or need another process. */
    private static final Set<String> LEFT_OUT = Set.of("abort", "disconnect", "openPort", "lookup");

    private static final Set<Class<?>> BEYOND_ONE_RANK =
            Set.of(DynamicProcesses.class, Port.class, Intercommunicator.class);

    /** The types of handle. */
    static final Set<Class<?>> TYPES = reachedFrom(Mpi.class, Gpu.class, Allocator.class);

    static final List<Method> METHODS = TYPES.stream()
            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .filter(method -> Modifier.isPublic(method.getModifiers()) && !Modifier.isStatic(method.getModifiers()))
            .filter(method -> !method.isSynthetic() && !LEFT_OUT.contains(method.getName()))
            .sorted(Comparator.comparing(Method::toString))
            .toList();

    private Api() {}

    /** Whether the documentation of the API allows a call to throw this. */
    static boolean documents(Method method, @Nullable Object[] arguments, Throwable thrown) {
        if (thrown instanceof NullPointerException) {
            return Arrays.stream(arguments).anyMatch(Objects::isNull);
        }
        return switch (method.getDeclaringClass().getPackageName()) {
            case "org.backplane.mpi" ->
                thrown instanceof MpiException
                        || (thrown instanceof IndexOutOfBoundsException
                                && method.getName().equals("decode"))
                        || (thrown instanceof IllegalStateException && method.getDeclaringClass() == Attributes.class);
            case "org.backplane.gpu" -> thrown instanceof GpuException;
            default ->
                thrown instanceof IllegalArgumentException
                        || thrown instanceof IllegalStateException
                        || thrown instanceof IndexOutOfBoundsException
                        || thrown instanceof GpuException
                        || (thrown instanceof OutOfMemoryError && method.getDeclaringClass() == Allocator.class)
                        // Only a cast, or reflection, can bring a span a value of another type.
                        || (thrown instanceof ClassCastException
                                && method.getName().equals("set"));
        };
    }

    private static Set<Class<?>> reachedFrom(Class<?>... services) {
        Set<Class<?>> found = new LinkedHashSet<>();
        Arrays.stream(services).forEach(service -> visit(service, found));
        return found;
    }

    private static void visit(Type type, Set<Class<?>> found) {
        if (type instanceof ParameterizedType generic) {
            visit(generic.getRawType(), found);
            Arrays.stream(generic.getActualTypeArguments()).forEach(argument -> visit(argument, found));
        } else if (type instanceof Class<?> plain && isHandle(plain) && found.add(plain)) {
            Arrays.stream(plain.getGenericInterfaces()).forEach(parent -> visit(parent, found));
            Arrays.stream(plain.getMethods()).forEach(method -> visit(method.getGenericReturnType(), found));
        }
    }

    private static boolean isHandle(Class<?> type) {
        return (type.isInterface() || type == Span.class)
                && type.getPackageName().matches("org\\.backplane\\.\\w+")
                && !BEYOND_ONE_RANK.contains(type);
    }
}
