package org.backplane.benchmarks.job;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;

/** Runs the contenders of one case in turn. All ranks make the same calls, and agree on every count. */
public final class Race {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** How long C runs in a round: long against the clock, and short against changes in the machine's speed. */
    private static final long BATCH_NANOS = 1_500_000;

    /** Enough calls for a method to reach the optimising compiler. */
    private static final int WARM_CALLS = 100_000;

    private static final long WARM_NANOS = 100_000_000;
    private static final int MOST_WARM_PASSES = 24;

    /** Above this size a message takes so long that it makes no difference whether the code is compiled. */
    private static final int LARGE = 1 << 20;

    /** Up to this size it matters what the caches hold. */
    private static final int CACHED = 16 << 20;

    private static final int PROBES = 64;

    /** The number of payloads so far, which keeps each one apart from all that the buffers have held. */
    private static int batches;

    private final Communicator world;
    private final int bytes;
    private final int calls;
    private final List<Entry> entries;

    /** One contender, ready to run. */
    public record Entry(Loops loops, Check check) {}

    /** Makes sure that a contender does its work. */
    public interface Check {
        /**
         * Sets up a batch, and returns what verifies it afterwards.
         *
         * @param batch a number that no other batch has
         * @param probes how many elements to check, at least
         */
        Runnable prepare(int batch, int probes, int iterations);
    }

    /**
     * The first entry sets the number of iterations for all.
     *
     * @param bytes the size of all the data that is under way at once
     * @param calls the calls of one iteration
     */
    public Race(Communicator world, int bytes, int calls, List<Entry> entries) {
        this.world = world;
        this.bytes = bytes;
        this.calls = calls;
        this.entries = entries;
    }

    /** Checks every element that each contender delivers, which also touches every page that it will use. */
    public void verify() {
        for (Entry entry : entries) {
            Runnable verification = entry.check.prepare(++batches, Integer.MAX_VALUE, 1);
            entry.loops.run(1);
            verification.run();
        }
    }

    /** Makes many short runs of each contender, so that the loops are compiled as whole methods. */
    public void warmUp() {
        if (bytes > LARGE) {
            return;
        }
        int runs = bytes > LARGE / 16 ? 8 : 128;
        for (Entry entry : entries) {
            long deadline = System.nanoTime() + WARM_NANOS;
            int made = 0;
            do {
                for (int run = 0; run < runs; run++) {
                    entry.loops.run(2);
                }
                made += 2 * runs * Math.min(calls, 8);
            } while (made < WARM_CALLS && world.allReduce(System.nanoTime() < deadline, Op.AND));
        }
    }

    /** Gives the timing of each entry. */
    public List<Timing> measure(int rounds) throws InterruptedException {
        settle();
        int iterations = calibrate();
        double made = (double) iterations * calls;
        double[][] times = new double[entries.size()][rounds];
        double[][] allocated = new double[entries.size()][rounds];
        List<Integer> order =
                IntStream.range(0, entries.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
        Random sameOnBothRanks = new Random(bytes);
        for (int round = 0; round < rounds; round++) {
            Collections.shuffle(order, sameOnBothRanks);
            for (int index : order) {
                Cost cost = batch(entries.get(index), iterations);
                times[index][round] = cost.nanoseconds / made;
                allocated[index][round] = cost.bytes / made;
            }
        }

        List<Timing> timings = new ArrayList<>();
        for (int index = 0; index < entries.size(); index++) {
            world.allReduce(Span.of(times[index]), Op.MAX);
            double most = world.allReduce(Timing.median(allocated[index]), Op.MAX);
            List<Double> perRound = Arrays.stream(times[index]).boxed().toList();
            timings.add(new Timing(most, perRound));
        }
        return timings;
    }

    /** Closes what the contenders have opened. */
    void close() {
        entries.forEach(entry -> entry.loops.close());
    }

    /** Warms up until the compilers of both ranks have next to nothing left to do, since they take the ranks' cores. */
    private void settle() throws InterruptedException {
        boolean compiling = bytes <= LARGE;
        for (int pass = 0; pass < MOST_WARM_PASSES && compiling; pass++) {
            long before = compilerMillis();
            warmUp();
            Thread.sleep(20);
            compiling = world.allReduce(compilerMillis() - before > 5, Op.OR);
        }
    }

    private int calibrate() {
        if (bytes > CACHED) {
            return 1;
        }
        for (int iterations = 1; ; iterations *= 4) {
            // The shorter of two, since one stall would otherwise make every batch too short.
            long elapsed = Math.min(
                    batch(entries.get(0), iterations).nanoseconds, batch(entries.get(0), iterations).nanoseconds);
            elapsed = world.allReduce(elapsed, Op.MAX);
            if (elapsed >= BATCH_NANOS / 4) {
                return (int) Math.max(1, iterations * BATCH_NANOS / elapsed);
            }
        }
    }

    private record Cost(long nanoseconds, long bytes) {}

    private Cost batch(Entry entry, int iterations) {
        if (bytes <= CACHED) {
            // The contender before this one has left its own data in the caches.
            entry.loops.run(1 + iterations / 16);
        }
        Runnable verification = entry.check.prepare(++batches, PROBES, iterations);
        long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        entry.loops.run(iterations);
        long elapsed = System.nanoTime() - start;
        long allocated = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
        verification.run();
        return new Cost(elapsed, allocated);
    }

    private static long compilerMillis() {
        var compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null ? 0 : compiler.getTotalCompilationTime();
    }
}
