package org.backplane.benchmarks.job;

/** One contender's code for one case. An implementation is public, with a constructor that takes a {@link Rig}. */
public interface Loops {
    /** Repeats the case's operation. Both ranks call this with the same number. */
    void run(int iterations);
}
