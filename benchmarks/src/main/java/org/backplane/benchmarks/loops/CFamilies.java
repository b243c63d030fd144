package org.backplane.benchmarks.loops;

import org.backplane.benchmarks.job.Baseline;
import org.backplane.benchmarks.job.Loops;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;

/** The baseline for a family of calls, in {@code families.c}. */
public final class CFamilies implements Loops {
    private final Baseline c;
    private final Operation operation;
    private final long family;

    public CFamilies(Rig rig) {
        c = rig.baseline();
        operation = rig.measured().operation();
        family = c.prepareFamily(
                operation.number(),
                rig.out().address(),
                rig.in().address(),
                rig.measured().count(),
                operation.unit(),
                rig.peer());
    }

    @Override
    public void run(int iterations) {
        c.runFamily(family, operation.number(), iterations);
    }

    @Override
    public void complete() {
        operation.counterpart().ifPresent(other -> c.runFamily(family, other.number(), 1));
    }

    @Override
    public void close() {
        c.closeFamily(family);
    }
}
