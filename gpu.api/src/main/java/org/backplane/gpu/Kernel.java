package org.backplane.gpu;

import org.osgi.annotation.versioning.ProviderType;

/** A function that each thread of a {@link Grid} runs. It lasts as long as its program. */
@ProviderType
public interface Kernel {
    String name();

    /** The most threads that a block can have when it runs this kernel. */
    int maxBlockThreads();

    /**
     * Checks a grid and arguments against the kernel, for any number of launches.
     *
     * @param arguments for a pointer, a span of this device's memory with the type pointed to; for a number, a boxed
     *     value of its size and kind, such as a {@code Float} for a {@code float}. Compiled code tells less about its
     *     parameters than source does: of a cubin's, only the sizes are checked
     * @throws GpuException naming the argument that does not fit
     */
    Launch bind(Grid grid, Object... arguments);
}
