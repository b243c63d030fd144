package org.backplane.benchmarks.loops;

import org.backplane.benchmarks.job.Baseline;
import org.backplane.benchmarks.job.Loops;
import org.backplane.benchmarks.job.Rig;

/** The baseline. The whole loop is in C, so Java's share is one call a batch. */
public final class CLoops implements Loops {
    private final Rig rig;
    private final int peer;

    public CLoops(Rig rig) {
        this.rig = rig;
        this.peer = rig.peer();
    }

    @Override
    public void run(int iterations) {
        Baseline c = rig.baseline();
        long out = rig.out().address();
        long in = rig.in().address();
        int count = rig.measured().count();
        switch (rig.measured().operation()) {
            case PING_PONG -> c.pingPong(out, in, count, peer, iterations);
            case EXCHANGE -> c.exchange(out, in, count, peer, iterations);
            case ALL_REDUCE -> c.allReduce(out, in, count, iterations);
            case IN_FLIGHT -> c.inFlight(out, in, count, peer, iterations);
            default -> throw new IllegalArgumentException(rig.measured() + " is a family");
        }
    }
}
