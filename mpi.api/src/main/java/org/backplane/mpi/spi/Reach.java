package org.backplane.mpi.spi;

import java.util.Objects;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Reduction;
import org.jspecify.annotations.Nullable;

/**
 * One one-sided operation. An epoch has one such object, which is filled in for each call so that none allocates.
 *
 * <p>Without an {@link #op} it is a put of {@link #data}, a get of {@link #result}, or with {@link #expected} a
 * compare-and-swap. With one it accumulates, and fetches too if it has a result.
 */
public final class Reach {
    public @Nullable Span<?> data;
    public @Nullable Span<?> expected;
    public @Nullable Span<?> result;
    public @Nullable Reduction op;

    /** Where the target's elements lie, if not side by side. */
    public @Nullable Layout<?> layout;

    public int target;

    /** In bytes. */
    public long displacement;

    /** The span that gives the type and the count. */
    public Span<?> elements() {
        return Objects.requireNonNull(result != null ? result : data);
    }

    /** Lets go of the user's objects. */
    public void clear() {
        data = null;
        expected = null;
        result = null;
        op = null;
        layout = null;
    }
}
