package org.backplane.memory.spi;

/**
 * Memory on a GPU, which the host reaches only by copying. Each access first waits for the work that has been enqueued
 * on the device, and has finished when it returns. The caller has retained both sides.
 */
public abstract non-sealed class DeviceMemory extends OwnedMemory {
    protected DeviceMemory(long bytes) {
        super(bytes);
    }

    /** Whose addresses this memory has, such as {@code cuda}. */
    public abstract String platform();

    /** Readies the memory, and the calling thread, for a library that knows the platform, and returns its address. */
    public abstract long share();

    /** Copies bytes to any memory, which may be this one. */
    protected abstract void read(long offset, Memory to, long toOffset, long bytes);

    /** Copies bytes from the host's memory. */
    protected abstract void write(long offset, Memory from, long fromOffset, long bytes);

    @Override
    final Object carrier(Primitive as, long offset) {
        throw new AssertionError("no buffer views device memory");
    }
}
