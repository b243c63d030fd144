package org.backplane.benchmarks.job;

import java.util.Optional;

/**
 * What two ranks do in one iteration. The first four are measured in depth, and each of the others stands for a family
 * of calls. {@code families.c} lists them in the same order.
 */
public enum Operation {
    /** One message there and one back. */
    PING_PONG("ping-pong", 2, Outcome.PEER),
    /** One send-receive. */
    EXCHANGE("exchange", 1, Outcome.PEER),
    ALL_REDUCE("all-reduce", 1, Outcome.SUM),
    /** A window of non-blocking sends there, and one back. */
    IN_FLIGHT("in-flight", 2 * Operation.WINDOW, Outcome.PEER),

    /** Started, and awaited at once. */
    ASYNC_ALL_REDUCE("async-all-reduce", 1, Outcome.SUM),
    PERSISTENT_ALL_REDUCE("persistent-all-reduce", 1, Outcome.SUM),
    PERSISTENT_EXCHANGE("persistent-exchange", 1, Outcome.PEER),
    /** An all-gather on a graph in which each rank is the other's neighbour. */
    NEIGHBOURS("neighbours", 1, Outcome.PEER),
    /** Each rank has one block for the other, and an empty one for itself. */
    ALL_TO_ALL_W("all-to-all-w", 1, Outcome.PEER),
    /** A ping-pong whose messages are matched and then received. */
    MATCHED_PROBE("matched-probe", 2, Outcome.PEER),
    /** A ping-pong of buffered sends. */
    BUFFERED_SEND("buffered-send", 2, Outcome.PEER),
    /** An exchange of every second element. */
    STRIDED("strided", 1, Outcome.PEER),
    /** An exchange of every second KiB. */
    STRIDED_1K("strided-1k", 1, Outcome.PEER),
    /** Packs every second element, and unpacks them again. */
    PACK("pack", 2, Outcome.OWN),
    /** An all-reduce with a commutative sum that is written in the contender's language. */
    USER_REDUCTION("user-reduction", 1, Outcome.SUM),
    COMPLEX_REDUCTION("complex-reduction", 1, Outcome.SUM),
    /** With the maximum, which can be checked after any number of iterations. */
    LOCAL_REDUCE("local-reduce", 1, Outcome.OWN),
    /** Each access is to the other rank's allocated window, under a shared lock, and is flushed. */
    PUT("put", 1, Outcome.OWN),
    GET("get", 1, Outcome.OWN),
    /** With the maximum. */
    ACCUMULATE("accumulate", 1, Outcome.OWN),
    /** At an explicit offset in {@link Rig#file()}. */
    FILE_WRITE("file-write", 1, Outcome.OWN),
    FILE_READ("file-read", 1, Outcome.OWN),
    /** A switch point at which nothing changes. C does an all-reduce of one element. */
    SWITCH_POINT("switch-point", 1, Outcome.SUM),
    /** A ping-pong of a record that holds an array. */
    OBJECTS("objects", 2, Outcome.PEER),
    /** An exchange whose requests are awaited as futures. */
    FUTURES("futures", 1, Outcome.PEER);

    /** The number of sends that are in flight at once. */
    public static final int WINDOW = 64;

    private final String label;
    private final int calls;
    private final Outcome outcome;

    /** Whose data a rank has afterwards. */
    enum Outcome {
        OWN,
        PEER,
        SUM
    }

    Operation(String label, int calls, Outcome outcome) {
        this.label = label;
        this.calls = calls;
        this.outcome = outcome;
    }

    /** The number of calls that move data, on each rank, in one iteration. Figures are given for one call. */
    public int calls() {
        return calls;
    }

    Outcome outcome() {
        return outcome;
    }

    /** The number of messages that are under way at once. */
    int messages() {
        return this == IN_FLIGHT ? WINDOW : 1;
    }

    /** The size of a buffer, in messages: with the gaps, and after those the room for what is packed. */
    int slots() {
        return this == PACK ? 3 : isStrided() ? 2 : messages();
    }

    /** Whether a gap of the same length follows each {@link #unit()}. */
    boolean isStrided() {
        return this == STRIDED || this == STRIDED_1K || this == PACK;
    }

    /** The number of doubles of which a message is a multiple. */
    public int unit() {
        return switch (this) {
            case STRIDED_1K -> 1024 / Double.BYTES;
            case COMPLEX_REDUCTION -> 2;
            default -> 1;
        };
    }

    /** What reads the data that this writes to a window or a file, or writes what this reads. */
    public Optional<Operation> counterpart() {
        return switch (this) {
            case PUT, ACCUMULATE -> Optional.of(GET);
            case GET -> Optional.of(PUT);
            case FILE_WRITE -> Optional.of(FILE_READ);
            case FILE_READ -> Optional.of(FILE_WRITE);
            default -> Optional.empty();
        };
    }

    /** The number by which C knows it. */
    @SuppressWarnings("EnumOrdinal")
    public int number() {
        return ordinal();
    }

    /** Whether it is one of the three blocking calls that are measured at every size, and make up the means. */
    public boolean isBasic() {
        return compareTo(IN_FLIGHT) < 0;
    }

    public boolean isFamily() {
        return compareTo(IN_FLIGHT) > 0;
    }

    /** Whether each iteration makes a request, a message or a value, and so may allocate. */
    public boolean makesObjects() {
        return switch (this) {
            case IN_FLIGHT, ASYNC_ALL_REDUCE, MATCHED_PROBE, OBJECTS, FUTURES -> true;
            default -> false;
        };
    }

    @Override
    public String toString() {
        return label;
    }
}
