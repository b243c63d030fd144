package org.backplane.it.switching;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * What this process holds after a collection. Sizes are in KiB.
 *
 * @param classes how many are loaded
 * @param metaspace the classes, and the profiles that the compiler keeps of their methods
 * @param resident all memory, which follows native memory if the heap is fixed and has been touched
 * @param threads those of native libraries too
 */
record Footprint(long heap, long classes, long metaspace, long resident, long threads, long descriptors) {
    static Footprint now() throws IOException {
        System.gc();
        long heap = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        long classes = ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
        long metaspace = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getName().equals("Metaspace"))
                .map(MemoryPoolMXBean::getUsage)
                .mapToLong(usage -> usage.getUsed())
                .sum();
        long pages =
                Long.parseLong(Files.readString(Path.of("/proc/self/statm")).split(" ", -1)[1]);
        return new Footprint(heap >> 10, classes, metaspace >> 10, pages * 4, entries("task"), entries("fd"));
    }

    /** The least of each figure, which a leak raises and a passing peak does not. */
    static Footprint floor(List<Footprint> samples) {
        return new Footprint(
                least(samples, Footprint::heap),
                least(samples, Footprint::classes),
                least(samples, Footprint::metaspace),
                least(samples, Footprint::resident),
                least(samples, Footprint::threads),
                least(samples, Footprint::descriptors));
    }

    /** Whether no figure has grown by more than its slack. */
    boolean staysNear(Footprint earlier, Footprint slack) {
        return Stream.<ToLongFunction<Footprint>>of(
                        Footprint::heap,
                        Footprint::classes,
                        Footprint::metaspace,
                        Footprint::resident,
                        Footprint::threads,
                        Footprint::descriptors)
                .allMatch(
                        figure -> figure.applyAsLong(this) - figure.applyAsLong(earlier) <= figure.applyAsLong(slack));
    }

    @Override
    public String toString() {
        return "heap %d KiB, %d classes, metaspace %d KiB, resident %d KiB, %d threads, %d descriptors"
                .formatted(heap, classes, metaspace, resident, threads, descriptors);
    }

    private static long least(List<Footprint> samples, ToLongFunction<Footprint> figure) {
        return samples.stream().mapToLong(figure).min().orElseThrow();
    }

    private static long entries(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc/self", folder))) {
            return entries.count();
        }
    }
}
