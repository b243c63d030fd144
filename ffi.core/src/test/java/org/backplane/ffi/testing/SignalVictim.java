package org.backplane.ffi.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.FfiException;

/** Loads libraries that take signals, provokes those that the JVM needs, and ends by the signal that it is given. */
public final class SignalVictim {
    static final int NOT_INSTALLED = 77;

    private static final long CL_DEVICE_TYPE_ALL = 0xffffffffL;
    private static final ByteBuffer SCRATCH = ByteBuffer.allocateDirect(256).order(ByteOrder.nativeOrder());

    /** From the C library. */
    public interface Libc {
        int sigaction(int signal, long action, long previous);

        int raise(int signal);
    }

    /** From OpenCL. */
    public interface OpenCl {
        int clGetPlatformIDs(int capacity, long platforms, long count);

        int clGetDeviceIDs(long platform, long type, int capacity, long devices, long count);
    }

    private SignalVictim() {}

    public static void main(String[] args) throws Exception {
        Ffi ffi = (Ffi) Class.forName(args[0]).getConstructor().newInstance();
        Libc libc = ffi.libc().bind(Libc.class);
        List<Long> original = handlers(ffi, libc);
        try {
            ffi.open("libmpich.so.12");
            for (String name : new String[] {"UCX_ERROR_SIGNALS", "IPATH_NO_BACKTRACE", "HFI_NO_BACKTRACE"}) {
                System.out.println(name + "=" + MemoryContract.variable(ffi, name));
            }
            OpenCl openCl = ffi.open("libOpenCL.so.1").bind(OpenCl.class);
            List<Long> meanwhile = ffi.preservingSignals(() -> {
                listDevices(ffi, openCl);
                return handlers(ffi, libc);
            });
            System.out.println("OpenCL took handlers: " + !meanwhile.equals(original));
        } catch (FfiException e) {
            System.out.println("This test needs Debian's mpich and pocl-opencl-icd: " + e.getMessage());
            System.exit(NOT_INSTALLED);
        }
        System.out.println("handlers in force: " + handlers(ffi, libc).equals(original));
        System.out.println("faults caught: " + provokeFaults(null, 0));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        libc.raise(Integer.parseInt(args[1]));
        Thread.currentThread().join();
    }

    private static void listDevices(Ffi ffi, OpenCl openCl) {
        long platforms = ffi.address(SCRATCH);
        long count = platforms + 128;
        if (openCl.clGetPlatformIDs(8, platforms, count) != 0) {
            throw new FfiException("OpenCL has no platform");
        }
        for (int i = Math.min(8, SCRATCH.getInt(128)) - 1; i >= 0; i--) {
            openCl.clGetDeviceIDs(SCRATCH.getLong(i * Long.BYTES), CL_DEVICE_TYPE_ALL, 0, 0, count);
        }
    }

    private static List<Long> handlers(Ffi ffi, Libc libc) {
        return IntStream.of(1, 2, 3, 4, 7, 8, 11, 12, 13, 15, 25)
                .mapToObj(signal -> {
                    libc.sigaction(signal, 0, ffi.address(SCRATCH));
                    return SCRATCH.getLong(0);
                })
                .toList();
    }

    /** HotSpot finds a null reference by SIGSEGV and, on x86-64, a zero divisor by SIGFPE. */
    private static int provokeFaults(int[] nothing, int zero) {
        int caught = 0;
        for (int i = 0; i < 2000; i++) {
            try {
                SCRATCH.putInt(0, i % 2 == 0 ? nothing.length : i / zero);
            } catch (NullPointerException | ArithmeticException expected) {
                caught++;
            }
        }
        return caught;
    }
}
