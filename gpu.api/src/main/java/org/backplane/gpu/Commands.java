package org.backplane.gpu;

import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/** The work that a {@link Stream} runs and a {@link Sequence} records. Each step starts when the last has finished. */
@ProviderType
public interface Commands {
    /**
     * Copies every element to the start of {@code target}, which must not overlap the source.
     *
     * <p>A copy within the device, or between it and its page-locked memory, is only enqueued: leave the host's side
     * alone until it has finished. Any other copy, such as of an array, has finished when this method returns.
     */
    <T> void copy(Span<T> source, Span<T> target);

    /** Sets every element of a device span of a primitive type. */
    <T> void fill(Span<T> target, T value);

    /** Runs a kernel with the arguments that were bound to it. */
    void launch(Launch launch);

    /** Runs a kernel once. The arguments are those of {@link Kernel#bind}. */
    default void launch(Kernel kernel, Grid grid, Object... arguments) {
        launch(kernel.bind(grid, arguments));
    }
}
