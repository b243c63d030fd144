package org.backplane.conformance.mpi;

import java.util.Random;
import java.util.function.LongBinaryOperator;
import org.backplane.memory.Span;
import org.backplane.mpi.Group;

/**
 * The memory of every process of a job, changed by plain loops, beside this process's real memory. Each memory has two
 * halves, of which a step reads one and writes the other, so what one step has written the next may send on.
 */
final class Simulation {
    private static final int HALF = 8192;

    private final Random random;
    private final int me;
    private final long[][] memories;
    private final Span<Object> real;

    /** {@code random} must give the same numbers in every process. */
    Simulation(Random random, int processes, int me, Span<Object> real) {
        this.random = random;
        this.me = me;
        this.real = real;
        memories = new long[processes][];
        for (int process = 0; process < processes; process++) {
            memories[process] = random.longs(length()).toArray();
        }
        Element.LONG.write(memories[me], real);
    }

    static int length() {
        return 2 * HALF;
    }

    /** Picks a count, and for each member of a team a slice to read and one to write. */
    Slices slices(Group team) {
        int most = HALF / team.size() / 2;
        int count = random.nextInt(random.nextInt(4) == 0 ? most : Math.min(most, 20));
        int spare = HALF - 2 * count * team.size();
        int read = random.nextInt(2) * HALF;
        int written = HALF - read;
        return new Slices(
                team,
                count,
                random.ints(team.size(), read, read + spare).toArray(),
                random.ints(team.size(), written, written + spare).toArray());
    }

    /** Fails unless the real memory is, in every element, what the loops have made it. */
    void verify() {
        long[] found = Element.LONG.read(real);
        for (int i = 0; i < found.length; i++) {
            if (found[i] != memories[me][i]) {
                throw new AssertionError("element " + i + " is " + found[i] + " and should be " + memories[me][i]);
            }
        }
    }

    /** The slices of one step in one team. Each has room for two blocks of {@link #count} for each member. */
    final class Slices {
        final Group team;
        final int count;

        private final int[] inputs;
        private final int[] outputs;

        private Slices(Group team, int count, int[] inputs, int[] outputs) {
            this.team = team;
            this.count = count;
            this.inputs = inputs;
            this.outputs = outputs;
        }

        /** Some blocks of this process's real input. */
        Span<Object> input(int first, int blocks) {
            return slice(inputs, first, blocks);
        }

        Span<Object> output(int first, int blocks) {
            return slice(outputs, first, blocks);
        }

        /** In the model, copies a block of one rank's input to a block of another's output. */
        void copy(int source, int sourceBlock, int target, int targetBlock) {
            combine(source, sourceBlock, target, targetBlock, (old, value) -> value);
        }

        void combine(int source, int sourceBlock, int target, int targetBlock, LongBinaryOperator op) {
            long[] from = memories[team.process(source)];
            long[] to = memories[team.process(target)];
            for (int i = 0; i < count; i++) {
                int at = outputs[target] + targetBlock * count + i;
                to[at] = op.applyAsLong(to[at], from[inputs[source] + sourceBlock * count + i]);
            }
        }

        private Span<Object> slice(int[] starts, int first, int blocks) {
            return real.slice(starts[team.rankOf(me).orElseThrow()] + (long) first * count, (long) blocks * count);
        }
    }
}
