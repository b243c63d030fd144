package org.backplane.ffi.core;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import java.util.function.Supplier;
import org.backplane.ffi.Callback;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.FfiException;
import org.backplane.ffi.NativeLibrary;
import org.osgi.annotation.versioning.ConsumerType;

/** The service, built on a {@link Backend}. */
@ConsumerType
public abstract class AbstractFfi implements Ffi {
    private final Backend backend;
    private final Libc libc;
    private final Signals signals;

    /**
     * Proves by real calls that the backend works.
     *
     * @throws FfiException if this is not Linux with glibc on x86-64 or AArch64
     */
    protected AbstractFfi(Backend backend) {
        String system = System.getProperty("os.name");
        String processor = System.getProperty("os.arch");
        if (!"Linux".equals(system) || !Set.of("amd64", "x86_64", "aarch64").contains(processor)) {
            throw new FfiException(system + " on " + processor + " is not supported");
        }
        this.backend = backend;
        this.libc = new Libc(backend);
        this.signals = new Signals(libc);
    }

    @Override
    public final NativeLibrary open(String file) {
        return open(file, false);
    }

    /** Binding deeply is kept for when it is needed, because it also goes past a preloaded {@code malloc}. */
    @Override
    public final NativeLibrary openApart(String file, String sharedSymbol) {
        return open(file, libc.isGlobal(sharedSymbol));
    }

    private NativeLibrary open(String file, boolean deep) {
        if (file.isEmpty()) {
            throw new FfiException("Cannot load a library whose name is empty");
        }
        signals.forbidKnownThefts();
        return new Library(backend, libc, signals.preserving(() -> libc.open(file, deep)));
    }

    @Override
    public final NativeLibrary libc() {
        return new Library(backend, libc, libc.open("libc.so.6", false));
    }

    @Override
    public final <T> Callback callback(Class<T> type, T target) {
        return new GuardedCallback(backend, type, target);
    }

    @Override
    public final ByteBuffer view(long address, int bytes) {
        if (bytes < 0 || (address == 0 && bytes > 0)) {
            throw new IllegalArgumentException("Cannot view " + bytes + " bytes at address " + address);
        }
        return (address == 0 ? ByteBuffer.allocateDirect(0) : backend.view(address, bytes))
                .order(ByteOrder.nativeOrder());
    }

    @Override
    public final String string(long address) {
        if (address == 0) {
            throw new IllegalArgumentException("There is no text at address 0");
        }
        return libc.string(address);
    }

    @Override
    public final long address(Buffer buffer) {
        return buffer.isDirect() && !Arenas.canClose(buffer) ? backend.address(buffer) : 0;
    }

    @Override
    public final <T> T preservingSignals(Supplier<T> action) {
        return signals.preserving(action);
    }

    @Override
    public final void setEnvironment(String name, String value, boolean overwrite) {
        libc.setEnvironment(name, value, overwrite);
    }
}
