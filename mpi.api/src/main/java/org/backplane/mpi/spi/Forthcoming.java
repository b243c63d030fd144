package org.backplane.mpi.spi;

import java.util.function.Supplier;

/**
 * A communicator that is being made.
 *
 * @param context gives it; that is asked once, when the transfer has completed without failure
 */
public record Forthcoming(Transfer transfer, Supplier<Context> context) {}
