package org.backplane.ffi.testing;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Observes this JVM, and starts others like it. */
public final class Jvm {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Jvm() {}

    /** Runs a main class of the test class path in a new JVM, with every signal at its default. */
    public static Command run(List<String> options, Map<String, String> environment, Class<?> main, String... args) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> words = new ArrayList<>(List.of("env", "--default-signal", java));
        words.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-XX:ErrorFile=target/hs_err_%p.log"));
        words.addAll(options);
        words.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        words.addAll(List.of(args));
        return Command.run(words, environment);
    }

    /** The fewest bytes that this thread allocates in one of several runs, the first of which warm up. */
    public static long bytesAllocatedBy(Runnable action) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long fewest = Long.MAX_VALUE;
        for (int run = 0; run < 5; run++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            action.run();
            fewest = Math.min(fewest, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return fewest;
    }

    /** Waits for a condition, and fails if it does not come. */
    public static void await(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("Waited in vain for " + what);
            }
            LockSupport.parkNanos(1_000_000);
        }
    }

    /** Collects garbage until the referent has gone. */
    public static void awaitCollection(Reference<?> reference) {
        await("the collection of " + reference.get(), () -> {
            System.gc();
            return reference.refersTo(null);
        });
    }
}
