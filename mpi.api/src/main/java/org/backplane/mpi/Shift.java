package org.backplane.mpi;

/**
 * A rank's two partners when data moves along an axis of a grid. Beyond the end of a bounded axis a partner is
 * {@link Mpi#NO_RANK}, which can be sent to and received from like any other.
 *
 * @param source the rank to receive from
 * @param destination the rank to send to
 */
public record Shift(int source, int destination) {}
