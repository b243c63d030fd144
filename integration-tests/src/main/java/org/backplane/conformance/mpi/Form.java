package org.backplane.conformance.mpi;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Collectives;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.GroupCollectives;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.NeighbourCollectives;
import org.backplane.mpi.NeighbourOperations;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Request;
import org.backplane.mpi.Topological;

/** The three forms of a collective call. Each can stand in for the blocking one, so that one test body serves all. */
enum Form {
    BLOCKING,
    NON_BLOCKING,
    /** Runs twice: first on zeros, so that a run which does not read its spans anew is found out. */
    PERSISTENT;

    private static final List<Class<?>> VERBS =
            List.of(Collectives.class, GroupCollectives.class, NeighbourCollectives.class);

    /** A view of a communicator whose collective verbs go through this form. */
    @SuppressWarnings("unchecked")
    <C extends AnyCommunicator> C of(C communicator) {
        if (this == BLOCKING) {
            return communicator;
        }
        Class<?>[] kinds = Stream.of(Communicator.class, Topological.class, Intercommunicator.class)
                .filter(kind -> kind.isInstance(communicator))
                .toArray(Class<?>[]::new);
        return (C) Proxy.newProxyInstance(Form.class.getClassLoader(), kinds, (proxy, method, args) -> {
            try {
                if (!VERBS.contains(method.getDeclaringClass())) {
                    return method.invoke(communicator, args);
                }
                run(
                        communicator,
                        NeighbourOperations.class.getMethod(method.getName(), method.getParameterTypes()),
                        args == null ? new Object[0] : args);
                return null;
            } catch (InvocationTargetException wrapper) {
                throw Objects.requireNonNull(wrapper.getCause());
            }
        });
    }

    private void run(AnyCommunicator communicator, Method verb, Object[] args) throws ReflectiveOperationException {
        if (this == NON_BLOCKING) {
            ((Request) verb.invoke(communicator.async(), args)).await();
            return;
        }
        List<Runnable> restorers = Arrays.stream(args)
                .flatMap(arg -> arg instanceof List<?> list ? list.stream() : Stream.of(arg))
                .<Runnable>mapMulti((arg, found) -> {
                    if (arg instanceof Span<?> span && !span.isReadOnly()) {
                        found.accept(blank(span));
                    }
                })
                .toList();
        try (PersistentRequest request = (PersistentRequest) verb.invoke(communicator.persistent(), args)) {
            request.start();
            request.await();
            restorers.forEach(Runnable::run);
            request.start();
            request.await();
        }
    }

    /** Zeroes a span, and gives what puts its contents back. */
    private static <T> Runnable blank(Span<T> span) {
        Span<T> contents = Span.allocate(span.type(), span.count());
        span.copyTo(contents);
        Span.allocate(span.type(), span.count()).copyTo(span);
        return () -> contents.copyTo(span);
    }
}
