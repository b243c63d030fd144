package org.backplane.diagnosis;

import org.jspecify.annotations.Nullable;

/** A call that is being timed. The thread that has begun it closes it. */
public final class Observation implements AutoCloseable {
    /** Stands for a rank or a tag that a call does not have. Flight Recorder shows it as N/A. */
    public static final int NONE = Integer.MIN_VALUE;

    /** Holds only a class of the JDK, so that a long-lived thread keeps no bundle alive. */
    private static final ThreadLocal<Boolean> UNDER_WAY = new ThreadLocal<>();

    private final Profile.@Nullable Account account;
    private final boolean gpu;
    private final String handle;
    private final String code;
    private final int rank;
    private String operation;
    private int peer;
    private int tag;
    private long bytes;
    private long start;
    private @Nullable Runnable commit;

    Observation(
            Profile.@Nullable Account account,
            boolean gpu,
            String operation,
            String handle,
            String code,
            int rank,
            int peer,
            int tag,
            long bytes) {
        this.account = account;
        this.gpu = gpu;
        this.operation = operation;
        this.handle = handle;
        this.code = code;
        this.rank = rank;
        this.peer = peer;
        this.tag = tag;
        this.bytes = bytes;
    }

    static boolean isUnderWay() {
        return Boolean.TRUE.equals(UNDER_WAY.get());
    }

    Observation begin(Flight flight) {
        commit = flight.begin(this);
        UNDER_WAY.set(true);
        start = account == null ? 0 : System.nanoTime();
        return this;
    }

    /** Notes a message that the call has received. */
    public void received(int source, int itsTag, long itsBytes) {
        peer = source;
        tag = itsTag;
        bytes += itsBytes;
    }

    /** Notes that the call has turned out to be another operation. */
    public void became(String other) {
        operation = other;
    }

    public boolean isGpu() {
        return gpu;
    }

    public String operation() {
        return operation;
    }

    /** The communicator, window, file or device. */
    public String handle() {
        return handle;
    }

    /** The name of a GPU's kernel or source, or empty. */
    public String code() {
        return code;
    }

    public int rank() {
        return rank;
    }

    public int peer() {
        return peer;
    }

    public int tag() {
        return tag;
    }

    public long bytes() {
        return bytes;
    }

    @Override
    public void close() {
        UNDER_WAY.set(false);
        if (account != null) {
            long nanos = System.nanoTime() - start;
            account.add(gpu ? "gpu " + operation : operation, bytes, nanos);
        }
        if (commit != null) {
            commit.run();
        }
    }
}
