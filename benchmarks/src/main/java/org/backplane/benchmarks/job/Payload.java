package org.backplane.benchmarks.job;

import java.nio.DoubleBuffer;

/** Data that differs by rank, by place and from one batch to the next, so that only a real transfer passes a check. */
final class Payload {
    private final Rig rig;
    private final int batch;
    private final int count;
    private final int stride;

    /** Fills in the last element to be sent, and about {@code probes} more that are spread over the rest. */
    Payload(Rig rig, int batch, int probes) {
        this.rig = rig;
        this.batch = batch;
        DoubleBuffer out = rig.out().elements(rig.arrays());
        this.count = rig.measured().movedBytes() / Double.BYTES;
        this.stride = Math.max(1, count / probes);
        int rank = rig.world().rank();
        for (int i = count - 1; i >= 0; i -= stride) {
            out.put(rig.measured().place(i), value(rank, i));
            if (rig.measured().operation() == Operation.LOCAL_REDUCE) {
                rig.in().elements(rig.arrays()).put(i, 0);
            }
        }
    }

    /** Checks that the elements which were filled in have arrived. */
    void verify(Contender contender) {
        DoubleBuffer in = rig.in().elements(rig.arrays());
        if (rig.measured().operation() == Operation.SWITCH_POINT && contender.isBackplane()) {
            return; // It delivers no data.
        }
        int peer = rig.peer();
        for (int i = count - 1; i >= 0; i -= stride) {
            double expected = switch (rig.measured().operation().outcome()) {
                case OWN -> value(1 - peer, i);
                case PEER -> value(peer, i);
                case SUM -> value(0, i) + value(1, i);
            };
            double found = in.get(rig.measured().place(i));
            if (found != expected) {
                throw new IllegalStateException(contender + " gave a wrong result in " + rig.measured() + ": element "
                        + i + " is " + found + ", not " + expected);
            }
        }
    }

    /** A whole number, so that sums are exact. */
    private double value(int rank, int index) {
        return batch * 0x1p28 + 2.0 * index + rank + 1;
    }
}
