package org.backplane.ffi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.osgi.annotation.versioning.ProviderType;

/** A C library that stays loaded for the life of the process. It is thread-safe. */
@ProviderType
public interface NativeLibrary {
    /** The file that the system's loader chose. */
    Path path();

    /** The address of a function or variable of this library, or of one that it depends on. */
    OptionalLong find(String symbol);

    /**
     * Implements an interface by calls to this library.
     *
     * <p>Each abstract method, inherited ones included, calls the C function of the same name. Parameters and results
     * are {@code byte}, {@code short}, {@code int}, {@code long}, {@code float} or {@code double}, and a result may be
     * {@code void}. A pointer or a {@code size_t} is a {@code long}. Variadic functions are not supported.
     *
     * <p>A function is linked at its first call, which throws {@link FfiException} if the library lacks it. Later calls
     * allocate nothing. A call may block for any time without holding up the collector.
     *
     * @param functions a public interface, in any bundle and any package
     * @throws IllegalArgumentException naming the method, if a declaration breaks these rules
     */
    default <T> T bind(Class<T> functions) {
        return bind(functions, Long.BYTES);
    }

    /**
     * As {@link #bind(Class)}, for an API whose {@link Handle handles} differ in width between libraries.
     *
     * @param handleBytes 4 or 8; a 4-byte result is sign-extended
     */
    <T> T bind(Class<T> functions, int handleBytes);

    /**
     * Links one function to a handle that keeps no Backplane bundle's class loader alive, for a call that must be made
     * after every bundle has gone.
     *
     * @throws FfiException if the library lacks the function
     */
    MethodHandle link(String function, MethodType type);
}
