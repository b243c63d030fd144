package org.backplane.gpu;

/**
 * The threads that run a kernel, in blocks that can share memory and wait for each other. A grid of no blocks runs
 * nothing.
 *
 * @param blocks the number of blocks
 * @param threads the number of threads in each block
 * @param sharedBytes the size of a block's {@code extern __shared__} array in CUDA C; in OpenCL C, of what each
 *     {@code __local} pointer parameter points to, for which no argument is passed
 */
public record Grid(Extent blocks, Extent threads, int sharedBytes) {
    public Grid {
        requireThreads(threads);
        if (sharedBytes < 0) {
            throw new IllegalArgumentException("a block cannot share " + sharedBytes + " bytes");
        }
    }

    public static Grid of(Extent blocks, Extent threads) {
        return new Grid(blocks, threads, 0);
    }

    /** The fewest blocks that give each item a thread. The kernel must skip the threads that are left over. */
    public static Grid covering(long items, int threads) {
        requireThreads(Extent.of(threads));
        return of(Extent.of(blocksFor(items, threads)), Extent.of(threads));
    }

    /** As {@link #covering(long, int)}, in each dimension. */
    public static Grid covering(Extent items, Extent threads) {
        requireThreads(threads);
        return of(
                new Extent(
                        blocksFor(items.x(), threads.x()),
                        blocksFor(items.y(), threads.y()),
                        blocksFor(items.z(), threads.z())),
                threads);
    }

    public Grid withSharedBytes(int bytes) {
        return new Grid(blocks, threads, bytes);
    }

    private static int blocksFor(long items, int threads) {
        if (items < 0 || items > (long) Integer.MAX_VALUE * threads) {
            throw new IllegalArgumentException("blocks of " + threads + " threads cannot cover " + items + " items");
        }
        return (int) ((items + threads - 1) / threads);
    }

    private static void requireThreads(Extent threads) {
        if (threads.isEmpty()) {
            throw new IllegalArgumentException("a block of " + threads + " threads is empty; give it at least one");
        }
    }
}
