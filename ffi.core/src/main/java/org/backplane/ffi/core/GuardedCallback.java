package org.backplane.ffi.core;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.backplane.ffi.Callback;
import org.jspecify.annotations.Nullable;

/** A function pointer whose target's exceptions stop short of C. */
final class GuardedCallback implements Callback {
    /**
     * An action that refers to its own object keeps it alive until it is cleaned by hand. Unlike a static field, that
     * holds after this bundle has gone.
     */
    private static final Cleaner ROOTS = Cleaner.create();

    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Cleaner.Cleanable root;
    private volatile long address;

    <T> GuardedCallback(Backend backend, Class<T> type, T target) {
        List<Declaration> methods = Declaration.allOf(type, Long.BYTES);
        if (methods.size() != 1) {
            throw new IllegalArgumentException(
                    type.getName() + " must have one abstract method, but has " + methods.size());
        }
        Backend.Upcall upcall = backend.upcall(guard(type, methods.get(0), Objects.requireNonNull(target, "target")));
        // The action takes its own reference, which close() drops, so a closed callback holds on to nothing.
        AtomicReference<@Nullable Object> owner = new AtomicReference<>(upcall.owner());
        root = ROOTS.register(upcall.owner(), () -> owner.set(null));
        address = upcall.address();
    }

    @Override
    public long address() {
        long open = address;
        if (open == 0) {
            throw new IllegalStateException("The callback is closed");
        }
        return open;
    }

    @Override
    public Optional<Throwable> takeFailure() {
        return Optional.ofNullable(failure.getAndSet(null));
    }

    @Override
    public void close() {
        address = 0;
        root.clean();
    }

    private MethodHandle guard(Class<?> type, Declaration method, Object target) {
        try {
            MethodHandle call = MethodHandles.publicLookup()
                    .findVirtual(type, method.name(), method.javaType())
                    .bindTo(target);
            MethodHandle keepFirst = MethodHandles.insertArguments(
                    MethodHandles.publicLookup()
                            .findVirtual(
                                    AtomicReference.class,
                                    "compareAndSet",
                                    MethodType.methodType(boolean.class, Object.class, Object.class)),
                    0,
                    failure,
                    null);
            MethodHandle handler = MethodHandles.filterReturnValue(
                    keepFirst.asType(MethodType.methodType(void.class, Throwable.class)),
                    MethodHandles.zero(method.javaType().returnType()));
            return MethodHandles.catchException(call, Throwable.class, handler);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot call " + type.getName() + "." + method.name(), e);
        }
    }
}
