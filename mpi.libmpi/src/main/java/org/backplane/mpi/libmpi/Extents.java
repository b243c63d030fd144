package org.backplane.mpi.libmpi;

import java.util.stream.IntStream;

/**
 * What the ranks of a window have told each other: three numbers each, which are the size of its memory, the address,
 * and 1 if that memory is {@linkplain ExposedSpan#isIndirect() indirect}.
 */
final class Extents {
    static final int EACH = 3;

    private final long[] told;
    private final boolean anyIndirect;

    Extents(long[] told) {
        this.told = told;
        this.anyIndirect = IntStream.range(0, told.length / EACH).anyMatch(rank -> told[EACH * rank + 2] != 0);
    }

    long bytes(int rank) {
        return told[EACH * rank];
    }

    /** In that rank's process. */
    long address(int rank) {
        return told[EACH * rank + 1];
    }

    boolean anyIndirect() {
        return anyIndirect;
    }
}
