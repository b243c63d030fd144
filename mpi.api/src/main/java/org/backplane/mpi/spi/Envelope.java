package org.backplane.mpi.spi;

/** Where a provider describes a message. The caller supplies it, so that a blocking receive allocates nothing. */
public class Envelope {
    private int source;
    private int tag;
    private long bytes;

    /** Describes a message of {@code bytes} bytes, counted as by {@link WireType#payload}. */
    public final void describe(int source, int tag, long bytes) {
        this.source = source;
        this.tag = tag;
        this.bytes = bytes;
    }

    public final int source() {
        return source;
    }

    public final int tag() {
        return tag;
    }

    public final long bytes() {
        return bytes;
    }
}
