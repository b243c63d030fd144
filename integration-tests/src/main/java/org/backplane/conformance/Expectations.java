package org.backplane.conformance;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The assertions of cases. They need no library, so that a suite is one bundle and starts quickly in every rank. */
public final class Expectations {
    /** How long to wait for something that should take moments, even on a crowded machine. */
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    private Expectations() {}

    /** Fails unless a claim holds. */
    public static void expect(boolean holds, String claim) {
        if (!holds) {
            throw new AssertionError("expected that " + claim);
        }
    }

    /** Fails unless two values, or the elements of two arrays, are equal. */
    public static void expectEqual(@Nullable Object actual, @Nullable Object expected) {
        if (!Objects.deepEquals(actual, expected)) {
            throw new AssertionError("expected " + Arrays.deepToString(new Object[] {expected}) + " but found "
                    + Arrays.deepToString(new Object[] {actual}));
        }
    }

    /** Fails unless the action throws an exception of the type, which it returns. */
    public static <T extends Throwable> T expectThrown(Class<T> type, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException | OutOfMemoryError thrown) {
            if (type.isInstance(thrown)) {
                return type.cast(thrown);
            }
            throw new AssertionError("expected " + type.getSimpleName() + " but found " + thrown, thrown);
        }
        throw new AssertionError("expected " + type.getSimpleName() + " but nothing was thrown");
    }

    /** Waits for a condition. */
    public static void eventually(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("waited " + PATIENCE.toSeconds() + " s for " + what);
            }
            LockSupport.parkNanos(100_000);
        }
    }

    /** Runs the collector until it has cleared a reference. */
    public static void expectCollected(String what, WeakReference<?> reference) {
        eventually("the collection of " + what, () -> {
            System.gc();
            return reference.get() == null;
        });
    }

    /** Skips the case unless a condition holds, which must be so in all processes or in none. */
    public static void assume(boolean holds, String whyNot) {
        if (!holds) {
            throw new Skipped(whyNot);
        }
    }

    static final class Skipped extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Skipped(String reason) {
            super(reason);
        }
    }
}
