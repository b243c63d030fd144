package org.backplane.benchmarks.loops;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.backplane.benchmarks.job.Loops;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;

/** The loop of {@code families.c}, for every contender in Java. */
abstract class JavaFamilies implements Loops {
    static final int TAG = 0;

    final int peer;
    final int count;
    final Operation operation;
    private final Map<Operation, Step> steps = new EnumMap<>(Operation.class);
    private final Deque<Step> closing = new ArrayDeque<>();

    /** One iteration. */
    interface Step {
        void run() throws Exception;
    }

    JavaFamilies(Rig rig) {
        peer = rig.peer();
        count = rig.measured().count();
        operation = rig.measured().operation();
    }

    /** Says how the case's operation is done. */
    final void define(Step step) {
        define(operation, step);
    }

    /** Says how an operation is done that may be the case's, or its counterpart. */
    final void define(Operation which, Step step) {
        steps.put(which, step);
    }

    final void definePingPong(Step send, Step receive) {
        Step first = peer == 1 ? send : receive;
        Step second = peer == 1 ? receive : send;
        define(() -> {
            first.run();
            second.run();
        });
    }

    /** The last one given runs first. */
    final void onClose(Step step) {
        closing.push(step);
    }

    @Override
    public final void run(int iterations) {
        repeat(Objects.requireNonNull(steps.get(operation)), iterations);
    }

    @Override
    public void complete() {
        operation.counterpart().map(steps::get).ifPresent(step -> repeat(step, 1));
    }

    @Override
    public final void close() {
        closing.forEach(step -> repeat(step, 1));
    }

    private void repeat(Step step, int iterations) {
        try {
            for (int i = 0; i < iterations; i++) {
                step.run();
            }
        } catch (Exception e) { // Open MPI's binding has a checked one.
            throw new IllegalStateException(operation + " failed", e);
        }
    }
}
