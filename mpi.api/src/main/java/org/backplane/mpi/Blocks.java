package org.backplane.mpi;

import java.util.Arrays;
import java.util.Comparator;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * An immutable division of a span into one block for each rank, counted in elements. Passing blocks to a collective
 * call selects its {@code v} form, in which ranks have different counts.
 */
public final class Blocks {
    private final long[] counts;
    private final long[] offsets;
    private final long extent;
    private final boolean disjoint;

    private Blocks(long[] counts, long[] offsets) {
        if (counts.length != offsets.length) {
            throw new IllegalArgumentException("there are " + counts.length + " counts and " + offsets.length
                    + " offsets; give one of each a rank");
        }
        long end = 0;
        boolean rising = true;
        for (int rank = 0; rank < counts.length; rank++) {
            if (counts[rank] < 0 || offsets[rank] < 0 || counts[rank] > Long.MAX_VALUE - offsets[rank]) {
                throw new IllegalArgumentException("block " + rank + " has count " + counts[rank] + " and offset "
                        + offsets[rank] + "; neither may be negative, and their sum must fit a long");
            }
            if (counts[rank] > 0) {
                rising &= offsets[rank] >= end;
                end = Math.max(end, offsets[rank] + counts[rank]);
            }
        }
        this.counts = counts;
        this.offsets = offsets;
        this.extent = end;
        this.disjoint = rising || disjoint(counts, offsets);
    }

    /** Blocks that follow one another in rank order, from the start of the span. */
    public static Blocks of(long... counts) {
        long[] own = counts.clone();
        long[] offsets = new long[own.length];
        for (int rank = 1; rank < own.length; rank++) {
            offsets[rank] = offsets[rank - 1] + own[rank - 1];
        }
        return new Blocks(own, offsets);
    }

    /** As {@link #of(long...)}. */
    public static Blocks of(int[] counts) {
        return of(widen(counts));
    }

    /** Blocks at given offsets, in any order and with any gaps. Blocks that are only read may overlap. */
    public static Blocks at(long[] counts, long[] offsets) {
        return new Blocks(counts.clone(), offsets.clone());
    }

    /** As {@link #at(long[], long[])}. */
    public static Blocks at(int[] counts, int[] offsets) {
        return new Blocks(widen(counts), widen(offsets));
    }

    /** Divides {@code total} elements as evenly as can be. The first blocks take one more where it does not go. */
    public static Blocks balanced(long total, int ranks) {
        if (total < 0 || ranks < 1) {
            throw new IllegalArgumentException("cannot divide " + total + " elements among " + ranks + " ranks");
        }
        long[] counts = new long[ranks];
        Arrays.setAll(counts, rank -> total / ranks + (rank < total % ranks ? 1 : 0));
        return of(counts);
    }

    /** The number of blocks. */
    public int size() {
        return counts.length;
    }

    public long count(int rank) {
        return counts[rank];
    }

    public long offset(int rank) {
        return offsets[rank];
    }

    /** The number of elements that a span needs to hold every block. */
    public long extent() {
        return extent;
    }

    /** Whether no element is in two blocks, as receiving requires. */
    public boolean isDisjoint() {
        return disjoint;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Blocks that
                && Arrays.equals(counts, that.counts)
                && Arrays.equals(offsets, that.offsets);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(counts) + Arrays.hashCode(offsets);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "Blocks[", "]");
        for (int rank = 0; rank < counts.length; rank++) {
            text.add(counts[rank] + " at " + offsets[rank]);
        }
        return text.toString();
    }

    private static long[] widen(int[] values) {
        return Arrays.stream(values).asLongStream().toArray();
    }

    private static boolean disjoint(long[] counts, long[] offsets) {
        int[] order = IntStream.range(0, counts.length)
                .filter(rank -> counts[rank] > 0)
                .boxed()
                .sorted(Comparator.comparingLong(rank -> offsets[rank]))
                .mapToInt(Integer::intValue)
                .toArray();
        return IntStream.range(1, order.length)
                .allMatch(i -> offsets[order[i - 1]] + counts[order[i - 1]] <= offsets[order[i]]);
    }
}
