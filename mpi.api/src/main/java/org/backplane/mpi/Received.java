package org.backplane.mpi;

/**
 * An object that has arrived.
 *
 * @param source the rank that sent it
 * @param tag the message's tag
 */
public record Received<T>(T value, int source, int tag) {}
