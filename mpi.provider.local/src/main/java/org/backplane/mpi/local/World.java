package org.backplane.mpi.local;

import java.util.stream.IntStream;

/**
 * The ranks that were started together. The processes of a JVM are numbered through all its worlds, in the order of
 * their start.
 *
 * @param first the process of rank 0
 * @param title what was spawned, or empty for the first world
 */
record World(int first, int size, String title) {
    /** The number that a process has for the ranks here, whose own come first. */
    int number(int process) {
        return process < first ? process + size : process < first + size ? process - first : process;
    }

    /** Says what the numbers in a report stand for. */
    String legend() {
        return RankList.of(IntStream.range(first, first + size)) + ": the world of " + title;
    }
}
