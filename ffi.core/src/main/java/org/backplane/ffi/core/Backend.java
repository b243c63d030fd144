package org.backplane.ffi.core;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import org.osgi.annotation.versioning.ConsumerType;

/** The little that differs between ways of calling C. Every type that it is given consists of primitives. */
@ConsumerType
public interface Backend {
    /** The address of a function of the C library or of the system's loader. */
    OptionalLong systemFunction(String name);

    /** A handle that calls the C function at an address, and keeps no Backplane class loader alive. */
    MethodHandle downcall(long address, MethodType type);

    /** A C function that calls {@code target}, which never throws. */
    Upcall upcall(MethodHandle target);

    /** Views native memory as a buffer, in any byte order. */
    ByteBuffer view(long address, int bytes);

    /** The address of element 0 of a direct buffer, or 0 if it has none. */
    long address(Buffer direct);

    /** A C function pointer that is freed when {@code owner} is no longer reachable. */
    record Upcall(long address, Object owner) {}
}
