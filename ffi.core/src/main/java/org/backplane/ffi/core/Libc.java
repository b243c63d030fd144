package org.backplane.ffi.core;

import static java.lang.invoke.MethodType.methodType;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.backplane.ffi.FfiException;

/** The functions of glibc on which the service rests. Constants and layouts are the same on x86-64 and AArch64. */
final class Libc {
    /**
     * Every function here is called as this type, because each further type adds milliseconds to start-up. Both
     * processors pass integers in registers, where a narrower or a surplus one does no harm.
     */
    private static final MethodType REGISTERS = methodType(long.class, long.class, long.class, long.class);

    // Binding at once turns a missing symbol into an error; lazily, it ends the process. RTLD_LOCAL is 0.
    private static final int RTLD_NOW = 0x2;
    private static final int RTLD_DEEPBIND = 0x8;
    private static final int RTLD_NODELETE = 0x1000;
    private static final long RTLD_DEFAULT = 0;
    private static final int RTLD_DI_LINKMAP = 2;
    private static final int LINK_MAP_NAME = 8;
    private static final int DL_INFO_BYTES = 32;
    private static final int SIGACTION_BYTES = 152;

    private final Backend backend;
    private final MethodHandle calloc;
    private final MethodHandle free;
    private final MethodHandle strlen;
    private final MethodHandle setenv;
    private final MethodHandle sigaction;
    private final MethodHandle dlopen;
    private final MethodHandle dlerror;
    private final MethodHandle dlsym;
    private final MethodHandle dlinfo;
    private final MethodHandle dladdr;

    Libc(Backend backend) {
        this.backend = backend;
        MethodHandle version = link("gnu_get_libc_version");
        calloc = link("calloc");
        free = link("free");
        strlen = link("strlen");
        setenv = link("setenv");
        sigaction = link("sigaction");
        dlopen = link("dlopen");
        dlerror = link("dlerror");
        dlsym = link("dlsym");
        dlinfo = link("dlinfo");
        dladdr = link("dladdr");
        // This also makes the JVM link what reading text needs. Done later, its dlsym would discard dlerror's text.
        if (string(call(version, 0, 0, 0)).isEmpty()) {
            throw new FfiException("The C library does not tell its version");
        }
    }

    /** Loads a library privately and for good, and returns the loader's handle. A deep one prefers its own symbols. */
    long open(String file, boolean deep) {
        try (Block name = text(file)) {
            long library = call(dlopen, name.address, RTLD_NOW | RTLD_NODELETE | (deep ? RTLD_DEEPBIND : 0), 0);
            if (library == 0) {
                long reason = call(dlerror, 0, 0, 0);
                String words = reason == 0 ? "the loader gave no reason" : string(reason);
                throw new FfiException(words.startsWith(file + ": ") ? words : file + ": " + words);
            }
            return library;
        }
    }

    /** The address of a symbol, or 0. */
    long find(long library, String symbol) {
        try (Block name = text(symbol)) {
            return call(dlsym, library, name.address, 0);
        }
    }

    boolean isGlobal(String symbol) {
        return find(RTLD_DEFAULT, symbol) != 0;
    }

    String fileOfLibrary(long library) {
        try (Block linkMap = new Block(Long.BYTES)) {
            if ((int) call(dlinfo, library, RTLD_DI_LINKMAP, linkMap.address) != 0) {
                throw new FfiException("The loader does not know the file of a library that it opened");
            }
            return string(pointerAt(pointerAt(linkMap.address) + LINK_MAP_NAME));
        }
    }

    /** The file from which the code at an address was loaded; empty if there is none. */
    String fileOfCode(long address) {
        try (Block info = new Block(DL_INFO_BYTES)) {
            return (int) call(dladdr, address, info.address, 0) == 0 ? "" : string(pointerAt(info.address));
        }
    }

    /** A copy of a signal's {@code struct sigaction}; zeros for a signal that glibc keeps to itself. */
    ByteBuffer signalAction(int signal) {
        try (Block action = new Block(SIGACTION_BYTES)) {
            call(sigaction, signal, 0, action.address);
            return ByteBuffer.wrap(read(action.address, SIGACTION_BYTES)).order(ByteOrder.nativeOrder());
        }
    }

    void setSignalAction(int signal, ByteBuffer saved) {
        try (Block action = new Block(SIGACTION_BYTES)) {
            backend.view(action.address, SIGACTION_BYTES).put(saved.duplicate());
            if ((int) call(sigaction, signal, action.address, 0) != 0) {
                throw new FfiException("Cannot put back the JVM's handler of signal " + signal);
            }
        }
    }

    void setEnvironment(String name, String value, boolean overwrite) {
        // Java copies the environment when it is first asked. Asking now keeps that copy as the user gave it.
        var unused = System.getenv(name);
        try (Block nameText = text(name);
                Block valueText = text(value)) {
            if ((int) call(setenv, nameText.address, valueText.address, overwrite ? 1 : 0) != 0) {
                throw new IllegalArgumentException("'" + name + "' cannot name an environment variable");
            }
        }
    }

    String string(long address) {
        return new String(read(address, Math.toIntExact(call(strlen, address, 0, 0))), UTF_8);
    }

    private byte[] read(long address, int count) {
        byte[] bytes = new byte[count];
        backend.view(address, count).get(bytes);
        return bytes;
    }

    private long pointerAt(long address) {
        return backend.view(address, Long.BYTES).order(ByteOrder.nativeOrder()).getLong();
    }

    private Block text(String text) {
        if (text.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("C cannot take text with a NUL in it: " + text.replace("\0", "\\0"));
        }
        byte[] bytes = text.getBytes(UTF_8);
        Block block = new Block(bytes.length + 1);
        backend.view(block.address, bytes.length).put(bytes);
        return block;
    }

    private MethodHandle link(String name) {
        long address = backend.systemFunction(name)
                .orElseThrow(() -> new FfiException("The C library is not glibc: it lacks " + name));
        return backend.downcall(address, REGISTERS);
    }

    private static long call(MethodHandle function, long first, long second, long third) {
        try {
            return (long) function.invokeExact(first, second, third);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError("C throws nothing", e);
        }
    }

    /** Zeroed native memory. */
    private final class Block implements AutoCloseable {
        final long address;

        Block(int bytes) {
            address = call(calloc, 1, bytes, 0);
            if (address == 0) {
                throw new OutOfMemoryError("Cannot allocate " + bytes + " bytes of native memory");
            }
        }

        @Override
        public void close() {
            call(free, address, 0, 0);
        }
    }
}
