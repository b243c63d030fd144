package org.backplane.ffi;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Supplier;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The service that opens C libraries and gives access to the memory that they share with Java. It is thread-safe.
 *
 * <p>What it returns keeps working after the service is withdrawn, so a call under way always finishes.
 */
@ProviderType
public interface Ffi {
    /** The service property that holds {@link #name()}. */
    String PROVIDER = "ffi.provider";

    /** The provider's name: {@code ffm} or {@code jna}. */
    String name();

    /**
     * Opens a library privately and for good: its symbols satisfy no other library, and it is never unloaded. Opening
     * it again, through any provider, gives the same instance of it. The JVM's signal handlers are left in force.
     *
     * @param file a path, or a file name for the system's loader to find, such as {@code libmpi.so.40}
     * @throws FfiException with the loader's own words, if the library cannot be loaded
     */
    NativeLibrary open(String file);

    /**
     * As {@link #open}, for one of several libraries that define the same names. The loader lets a library that someone
     * has made global answer the calls that any later one makes to itself. If {@code sharedSymbol} is global by now,
     * this library is therefore bound to its own definitions first.
     */
    NativeLibrary openApart(String file, String sharedSymbol);

    /** The C library of this process. */
    NativeLibrary libc();

    /**
     * Makes a C function pointer that calls {@code target}, on whichever thread C uses.
     *
     * @param type a public interface with one abstract method, declared as for {@link NativeLibrary#bind(Class)}
     * @throws IllegalArgumentException if {@code type} is not such an interface
     */
    <T> Callback callback(Class<T> type, T target);

    /** Views native memory as a buffer in native byte order. The caller keeps the memory alive. */
    ByteBuffer view(long address, int bytes);

    /** Reads the NUL-terminated UTF-8 text at an address that is not 0. */
    String string(long address);

    /**
     * The address of element 0 of a direct buffer, which is valid while the buffer is reachable.
     *
     * @return 0 if there is no such address: the buffer is on the heap, or its memory belongs to an arena that could be
     *     closed while C uses it
     */
    long address(Buffer buffer);

    /**
     * A way to give C a Java array without a copy, present only where the collector goes on working meanwhile. The
     * first call may take a good part of a second.
     */
    Optional<ArrayPinning> pinning();

    /**
     * Runs an action that may replace signal handlers, as many libraries do when they start, and then puts the JVM's
     * handlers back. Actions may nest and may overlap in time.
     */
    <T> T preservingSignals(Supplier<T> action);

    /**
     * Sets a variable in the environment that C libraries read. {@link System#getenv()} does not see it.
     *
     * @param overwrite whether a value that is already there gives way
     */
    void setEnvironment(String name, String value, boolean overwrite);
}
