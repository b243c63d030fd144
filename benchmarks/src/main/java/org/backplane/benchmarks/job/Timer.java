package org.backplane.benchmarks.job;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The ranks of a contender that runs as a job of its own. Rank 0 reads lines of {@code OPERATION COUNT ITERATIONS}, and
 * answers each with the nanoseconds that it took. {@code timer.c} does the same.
 */
public abstract class Timer {
    /** Answers until the input ends. */
    protected final void serve(int rank) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Map<Integer, double[][]> buffers = new HashMap<>();
        for (int batch = 1; ; batch++) {
            String line = rank == 0 ? input.readLine() : null;
            int[] order = line == null
                    ? new int[3]
                    : Arrays.stream(line.split(" ", -1))
                            .mapToInt(Integer::parseInt)
                            .toArray();
            broadcast(order);
            if (order[1] == 0) {
                return;
            }
            Operation operation = Operation.values()[order[0]];
            double[][] pair = buffers.computeIfAbsent(order[1], count -> new double[2][count]);
            int last = order[1] - 1;
            pair[0][last] = batch + rank;
            // The first part wakes both ranks, and brings the buffers back into the caches.
            run(operation, pair[0], pair[1], 1 + order[2] / 4);
            long start = System.nanoTime();
            run(operation, pair[0], pair[1], order[2]);
            long elapsed = System.nanoTime() - start;
            if (pair[1][last] != (operation == Operation.ALL_REDUCE ? 2 * batch + 1 : batch + 1 - rank)) {
                throw new IllegalStateException(operation + " has delivered the wrong data");
            }
            if (rank == 0) {
                System.out.println(elapsed);
            }
        }
    }

    /** Copies rank 0's data, while rank 1 leaves its core to the other contenders. */
    protected abstract void broadcast(int[] data);

    protected abstract void run(Operation operation, double[] out, double[] in, int iterations);
}
