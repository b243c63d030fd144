package org.backplane.benchmarks.job;

/** One contender's code for one case. An implementation is public, with a constructor that takes a {@link Rig}. */
public interface Loops {
    /** Repeats the case's operation. Both ranks call this with the same number. */
    void run(int iterations);

    /**
     * Does the part of the data's way from one buffer to the other that is not timed, before and after a batch: it
     * reads what the operation has written, or writes what it is to read.
     */
    default void complete() {}

    /** Closes the window or the file, on both ranks. */
    default void close() {}
}
