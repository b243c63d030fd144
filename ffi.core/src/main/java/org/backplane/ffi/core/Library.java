package org.backplane.ffi.core;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.backplane.ffi.FfiException;
import org.backplane.ffi.NativeLibrary;

/** A library that the system's loader has opened. */
final class Library implements NativeLibrary {
    private final Backend backend;
    private final Libc libc;
    private final long handle;

    Library(Backend backend, Libc libc, long handle) {
        this.backend = backend;
        this.libc = libc;
        this.handle = handle;
    }

    @Override
    public Path path() {
        return Path.of(libc.fileOfLibrary(handle)).toAbsolutePath();
    }

    @Override
    public OptionalLong find(String symbol) {
        long address = libc.find(handle, symbol);
        return address == 0 ? OptionalLong.empty() : OptionalLong.of(address);
    }

    @Override
    public <T> T bind(Class<T> functions, int handleBytes) {
        return new Binding(functions, this::linkOrFailWhenCalled).implement(functions, handleBytes);
    }

    @Override
    public MethodHandle link(String function, MethodType type) {
        Declaration.requirePrimitives(function, type);
        return backend.downcall(find(function).orElseThrow(() -> missing(function)), type);
    }

    @Override
    public String toString() {
        return libc.fileOfLibrary(handle);
    }

    /** An exception thrown while a call site is linked would reach the caller wrapped in an error. */
    private MethodHandle linkOrFailWhenCalled(String function, MethodType type) {
        OptionalLong address = find(function);
        if (address.isPresent()) {
            return backend.downcall(address.getAsLong(), type);
        }
        try {
            MethodHandle failure = MethodHandles.lookup()
                    .bind(this, "missing", MethodType.methodType(FfiException.class, String.class))
                    .bindTo(function);
            MethodHandle thrower = MethodHandles.throwException(type.returnType(), FfiException.class);
            return MethodHandles.dropArguments(MethodHandles.foldArguments(thrower, failure), 0, type.parameterList());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Cannot link " + function, e);
        }
    }

    private FfiException missing(String function) {
        return new FfiException(this + " has no function " + function);
    }
}
