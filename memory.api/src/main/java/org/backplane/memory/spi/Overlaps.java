package org.backplane.memory.spi;

import java.util.stream.LongStream;

/** Finds whether two ranges with one {@link Memory#base()} share a byte, where either may be of a selection. */
final class Overlaps {
    private Overlaps() {}

    /** Compares the bounds, and then the periods, which tell the columns of a matrix apart. */
    static boolean mayExist(Memory one, long offset, long bytes, Memory other, long otherOffset, long otherBytes) {
        if (bytes == 0 || otherBytes == 0) {
            return false;
        }
        if (one instanceof SelectedMemory outer && outer.whole() instanceof SelectedMemory inner) {
            return mayExist(inner, 0, inner.bytes(), other, otherOffset, otherBytes);
        }
        if (other instanceof SelectedMemory outer && outer.whole() instanceof SelectedMemory inner) {
            return mayExist(one, offset, bytes, inner, 0, inner.bytes());
        }
        if (one == other && one instanceof SelectedMemory both && both.runs.ascending) {
            return Math.max(offset, otherOffset) < Math.min(offset + bytes, otherOffset + otherBytes);
        }
        long distance = low(other, otherOffset) - low(one, offset);
        if (distance >= reach(one, bytes) || -distance >= reach(other, otherBytes)) {
            return false;
        }
        long period = Runs.gcd(period(one), period(other));
        if (period == 0) {
            return true;
        }
        long phase = Math.floorMod(distance, period);
        return phase < width(one, bytes) || width(other, otherBytes) > period - phase;
    }

    /** Compares every run, unless {@link #mayExist} rules an overlap out. */
    static boolean exist(Memory one, long offset, long bytes, Memory other, long otherOffset, long otherBytes) {
        if (!mayExist(one, offset, bytes, other, otherOffset, otherBytes)) {
            return false;
        }
        LongStream.Builder allStarts = LongStream.builder();
        LongStream.Builder allEnds = LongStream.builder();
        visitStored(one, offset, bytes, (start, at, length) -> {
            allStarts.add(start);
            allEnds.add(start + length);
        });
        long[] starts = allStarts.build().sorted().toArray();
        long[] ends = allEnds.build().sorted().toArray();
        boolean[] found = {false};
        // Of the runs that begin before this one ends, not all have ended when it begins.
        visitStored(other, otherOffset, otherBytes, (start, at, length) -> {
            found[0] |= below(starts, start + length) > below(ends, start + 1);
        });
        return found[0];
    }

    /** The number of sorted values that are less than a limit. */
    private static int below(long[] values, long limit) {
        int low = 0;
        for (int high = values.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (values[middle] < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static void visitStored(Memory memory, long offset, long bytes, Runs.Visitor visitor) {
        if (memory instanceof SelectedMemory selected) {
            selected.visit(
                    offset, bytes, 0, (start, at, length) -> visitStored(selected.whole(), start, length, visitor));
        } else {
            visitor.run(offset, 0, bytes);
        }
    }

    private static long low(Memory memory, long offset) {
        return memory instanceof SelectedMemory selected
                ? selected.origin() + selected.layout().trueLowerBound()
                : offset;
    }

    private static long reach(Memory memory, long bytes) {
        return memory instanceof SelectedMemory selected ? selected.runs.reach : bytes;
    }

    private static long period(Memory memory) {
        return memory instanceof SelectedMemory selected ? selected.runs.period() : 0;
    }

    private static long width(Memory memory, long bytes) {
        return memory instanceof SelectedMemory selected ? selected.runs.width() : bytes;
    }
}
