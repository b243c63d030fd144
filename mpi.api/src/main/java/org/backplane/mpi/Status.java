package org.backplane.mpi;

/**
 * What a receive or a probe found. A send, a cancelled request and a receive from {@link Mpi#NO_RANK} have found
 * nothing, and give {@link #EMPTY} or {@link #CANCELLED}.
 *
 * @param source the rank that sent the message
 * @param tag the message's tag
 * @param count the number of elements in the message
 * @param cancelled whether the operation was cancelled, and so has moved nothing
 */
public record Status(int source, int tag, long count, boolean cancelled) {
    public static final Status EMPTY = new Status(Mpi.NO_RANK, Mpi.ANY_TAG, 0, false);
    public static final Status CANCELLED = new Status(Mpi.NO_RANK, Mpi.ANY_TAG, 0, true);
}
