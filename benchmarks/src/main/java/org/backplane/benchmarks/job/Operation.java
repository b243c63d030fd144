package org.backplane.benchmarks.job;

/** What two ranks do in one iteration. Afterwards each has the other's data, or the sum of both. */
public enum Operation {
    /** One message there and one back. */
    PING_PONG("ping-pong", 2, 1),
    /** One send-receive. */
    EXCHANGE("exchange", 1, 1),
    ALL_REDUCE("all-reduce", 1, 1),
    /** A window of non-blocking sends there, and one back. */
    IN_FLIGHT("in-flight", 2 * Operation.WINDOW, Operation.WINDOW);

    /** The number of sends that are in flight at once. */
    public static final int WINDOW = 64;

    private final String label;
    private final int calls;
    private final int slots;

    Operation(String label, int calls, int slots) {
        this.label = label;
        this.calls = calls;
        this.slots = slots;
    }

    /** The number of calls that move data, on each rank, in one iteration. Figures are given for one call. */
    public int calls() {
        return calls;
    }

    /** The number of messages that a buffer must hold. */
    public int slots() {
        return slots;
    }

    public boolean isBlocking() {
        return this != IN_FLIGHT;
    }

    @Override
    public String toString() {
        return label;
    }
}
