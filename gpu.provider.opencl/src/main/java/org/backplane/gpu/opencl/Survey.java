package org.backplane.gpu.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.backplane.gpu.spi.Failure;
import org.backplane.memory.host.Block;
import org.backplane.memory.host.Scratch;

/**
 * The devices of all platforms that can be offered.
 *
 * @param rejected one line for each device or platform that cannot, with the reason
 */
record Survey(int platforms, List<Long> devices, List<String> rejected) {
    private static final long TYPES = Cl.CL_DEVICE_TYPE_CPU | Cl.CL_DEVICE_TYPE_GPU | Cl.CL_DEVICE_TYPE_ACCELERATOR;

    /**
     * While one thread starts PoCL, it tells others that it is ready. A literal is one object in the whole JVM, so
     * embedded ranks share this lock.
     */
    private static final Object PROCESS_LOCK = "org.backplane.gpu.opencl.Survey";

    /** Drivers start here, and PoCL replaces the JVM's signal handlers as it does. */
    static Survey of(Library library) {
        synchronized (PROCESS_LOCK) {
            return library.access().ffi().preservingSignals(() -> take(library));
        }
    }

    private static Survey take(Library library) {
        Functions c = library.c();
        List<Long> platforms = list(library, "clGetPlatformIDs", Status.CL_PLATFORM_NOT_FOUND_KHR, c::clGetPlatformIDs);
        List<Long> usable = new ArrayList<>();
        List<String> rejected = new ArrayList<>();
        for (long platform : platforms) {
            try {
                Listing listing = (capacity, found, count) -> c.clGetDeviceIDs(platform, TYPES, capacity, found, count);
                for (long device : list(library, "clGetDeviceIDs", Status.CL_DEVICE_NOT_FOUND, listing)) {
                    objection(library.device(device)).ifPresentOrElse(rejected::add, () -> usable.add(device));
                }
            } catch (Failure broken) {
                rejected.add("a platform failed: " + broken.detail());
            }
        }
        // Ranks are dealt the devices in turn, and one that got the processor would hold all the others up.
        List<Long> fast = usable.stream()
                .filter(device -> !Description.isProcessor(library.device(device)))
                .toList();
        return new Survey(platforms.size(), fast.isEmpty() ? usable : fast, rejected);
    }

    private static Optional<String> objection(Facts device) {
        String name = device.text(Cl.CL_DEVICE_NAME);
        if (!device.flag(Cl.CL_DEVICE_AVAILABLE)) {
            return Optional.of(name + " is not available");
        }
        boolean addresses = device.knows(Cl.CL_DEVICE_SVM_CAPABILITIES)
                && (device.number(Cl.CL_DEVICE_SVM_CAPABILITIES) & Cl.CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0;
        return addresses ? Optional.empty() : Optional.of(name + " lacks the shared virtual memory of OpenCL 2.0");
    }

    private static List<Long> list(Library library, String function, Status none, Listing listing) {
        try (Scratch scratch = library.scratch()) {
            Block counted = scratch.block(Integer.BYTES);
            int status = listing.list(0, 0, counted.address());
            if (status == none.code) {
                return List.of();
            }
            Status.check(function, status);
            int count = counted.buffer().getInt(0);
            Block found = scratch.block((long) count * Long.BYTES);
            if (count > 0) {
                Status.check(function, listing.list(count, found.address(), 0));
            }
            return IntStream.range(0, count)
                    .mapToObj(index -> found.buffer().getLong(index * Long.BYTES))
                    .toList();
        }
    }

    @FunctionalInterface
    private interface Listing {
        int list(int capacity, long found, long count);
    }
}
