package org.backplane.mpi;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * An immutable, ordered set of processes (section 6.3). A member's <em>rank</em> is its position in the group. Its
 * <em>process number</em> is the same in every group, and is its rank in {@link Mpi#world()}. A process of another job
 * has a higher number, which means nothing on other ranks, and lasts while an open communicator has that process.
 *
 * <p>A group is a plain value: making one involves no other rank, and it needs no closing.
 */
public final class Group {
    public static final Group EMPTY = of();

    private final int[] processes;
    private final Map<Integer, Integer> ranks = new HashMap<>();

    private Group(int[] processes) {
        this.processes = processes;
        for (int rank = 0; rank < processes.length; rank++) {
            if (processes[rank] < 0) {
                throw new IllegalArgumentException("process number " + processes[rank] + " is negative");
            }
            if (ranks.put(processes[rank], rank) != null) {
                throw new IllegalArgumentException("process " + processes[rank] + " is in the group twice");
            }
        }
    }

    /** The group of the given process numbers, which are distinct, in that order. */
    public static Group of(int... processes) {
        return new Group(processes.clone());
    }

    public int size() {
        return processes.length;
    }

    /** The process number of the member with a rank. */
    public int process(int rank) {
        return processes[checked(rank)];
    }

    /** The rank of a process, if it is a member. This process's is {@code rankOf(mpi.world().rank())}. */
    public OptionalInt rankOf(int process) {
        Integer rank = ranks.get(process);
        return rank == null ? OptionalInt.empty() : OptionalInt.of(rank);
    }

    /**
     * Finds some members of this group in another.
     *
     * @return for each of {@code ranks} its rank in {@code other}; {@link Mpi#NO_RANK} where it has none, or was that
     */
    public int[] translate(int[] ranks, Group other) {
        return Arrays.stream(ranks)
                .map(rank ->
                        rank == Mpi.NO_RANK ? rank : other.rankOf(process(rank)).orElse(Mpi.NO_RANK))
                .toArray();
    }

    /** The members with the given distinct ranks, in that order. */
    public Group include(int... ranks) {
        boolean[] seen = new boolean[size()];
        for (int rank : ranks) {
            if (seen[checked(rank)]) {
                throw new IllegalArgumentException("rank " + rank + " is given twice; give each rank once");
            }
            seen[rank] = true;
        }
        return new Group(Arrays.stream(ranks).map(this::process).toArray());
    }

    /** The members other than those with the given distinct ranks. */
    public Group exclude(int... ranks) {
        return difference(include(ranks));
    }

    /** The members in the given ranges of ranks, which have no rank in common, in that order. */
    public Group includeRanges(Range... ranges) {
        // One rank too many is enough to show a repeat or a stray, however long the ranges are.
        return include(Arrays.stream(ranges)
                .flatMapToInt(Range::ranks)
                .limit(size() + 1L)
                .toArray());
    }

    /** The members outside the given ranges of ranks. */
    public Group excludeRanges(Range... ranges) {
        return difference(includeRanges(ranges));
    }

    /** The members of this group, and then the rest of the other. */
    public Group union(Group other) {
        return new Group(IntStream.concat(Arrays.stream(processes), other.members(this, false))
                .toArray());
    }

    /** The members of this group that are in the other too, in this group's order. */
    public Group intersection(Group other) {
        return new Group(members(other, true).toArray());
    }

    /** The members of this group that are not in the other, in this group's order. */
    public Group difference(Group other) {
        return new Group(members(other, false).toArray());
    }

    /** Compares members and order. The result is never {@link Comparison#CONGRUENT}. */
    public Comparison compare(Group other) {
        if (equals(other)) {
            return Comparison.IDENTICAL;
        }
        return ranks.keySet().equals(other.ranks.keySet()) ? Comparison.SIMILAR : Comparison.UNEQUAL;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Group that && Arrays.equals(processes, that.processes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(processes);
    }

    @Override
    public String toString() {
        return "Group" + Arrays.toString(processes);
    }

    private IntStream members(Group other, boolean inOther) {
        return Arrays.stream(processes).filter(process -> other.ranks.containsKey(process) == inOther);
    }

    private int checked(int rank) {
        if (rank < 0 || rank >= size()) {
            throw new IllegalArgumentException("rank " + rank + " is not in a group of size " + size());
        }
        return rank;
    }

    /**
     * The ranks {@code first}, {@code first + stride} and so on, as far as {@code last}, which is included.
     *
     * @param stride not 0, and negative if {@code last} is below {@code first}
     */
    public record Range(int first, int last, int stride) {
        public Range {
            if (stride == 0 || (first != last && (last > first) != (stride > 0))) {
                throw new IllegalArgumentException(
                        "a range cannot go from " + first + " to " + last + " with stride " + stride);
            }
        }

        /** Every rank from {@code first} up to {@code last}. */
        public Range(int first, int last) {
            this(first, last, 1);
        }

        private IntStream ranks() {
            return IntStream.iterate(first, rank -> rank + stride).limit(((long) last - first) / stride + 1);
        }
    }
}
