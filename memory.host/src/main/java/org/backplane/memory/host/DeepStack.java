package org.backplane.memory.host;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.backplane.ffi.Ffi;

/**
 * Runs a native compiler. It recurses as deeply as a source nests, and native code that overflows the 1 MiB stack of an
 * ordinary Java thread ends the JVM.
 */
public final class DeepStack {
    /** Only the pages that are touched cost memory. */
    private static final long BYTES = 256 << 20;

    private DeepStack() {}

    /** Waits for the work, even if interrupted, since it cannot be stopped. */
    public static <T> T run(Ffi ffi, Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(
                            () -> ffi.preservingSignals(work),
                            task -> new Thread(null, task, "backplane-compiler", BYTES).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
