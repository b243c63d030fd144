package org.backplane.mpi.spi;

/** How a {@link ThreadJob} has ended. Unless it has finished, ranks may still be running until it is stopped. */
public sealed interface Ending {
    /** Every rank has returned, or has left. */
    record Finished() implements Ending {}

    /** A rank has thrown, and was the first to. */
    record Failed(int rank, Throwable cause) implements Ending {}

    /** A rank has asked for the job to end with an exit status. */
    record Aborted(int rank, int status) implements Ending {}

    /**
     * No rank can ever go on.
     *
     * @param report several lines that say who waits for whom, and where
     */
    record Deadlocked(String report) implements Ending {}
}
