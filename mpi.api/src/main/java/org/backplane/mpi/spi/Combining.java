package org.backplane.mpi.spi;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicInteger;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.UserReduction;

/** Runs users' reductions, and knows which threads are in one. A library may hold its own locks meanwhile. */
public final class Combining {
    private static final AtomicInteger RUNNING = new AtomicInteger();
    private static final ThreadLocal<Boolean> INSIDE = new ThreadLocal<>();

    private Combining() {}

    /**
     * Combines two runs of elements, as {@link UserReduction.Combiner} does.
     *
     * @throws Failure whose cause is what the function has thrown
     */
    public static void run(UserReduction<?> reduction, ByteBuffer earlier, ByteBuffer later) {
        RUNNING.incrementAndGet();
        INSIDE.set(true);
        try {
            reduction.combiner().combine(earlier, later);
        } catch (Throwable thrown) {
            throw new Failure(
                    ErrorClass.OP, reduction + " has thrown " + thrown + "; the result is unspecified", thrown);
        } finally {
            INSIDE.set(false);
            RUNNING.decrementAndGet();
        }
    }

    /** Refuses a call that a reduction makes. Unless one is running somewhere, this costs one read. */
    public static void refuseIfInside() {
        if (RUNNING.getPlain() != 0 && Boolean.TRUE.equals(INSIDE.get())) {
            throw new Failure(ErrorClass.OP, "a user reduction must not call MPI; only compute in it");
        }
    }
}
