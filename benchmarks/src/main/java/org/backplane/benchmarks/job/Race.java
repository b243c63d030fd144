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

/** Runs the contenders of one case in turn. Both ranks make the same calls, and agree on every count. */
final class Race {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** How long C runs in a round: long against the clock, and short against changes in the machine's speed. */
    private static final long BATCH_NANOS = 1_500_000;

    /** Enough calls for a method to reach the optimising compiler. */
    private static final int WARM_CALLS = 20_000;

    private static final long WARM_NANOS = 40_000_000;
    private static final int MOST_WARM_PASSES = 8;

    /** Above this size a message takes so long that it makes no difference whether the code is compiled. */
    private static final int LARGE = 1 << 20;

    /** Up to this size it matters what the caches hold. */
    private static final int CACHED = 16 << 20;

    private static final int PROBES = 64;

    /** The number of payloads so far, which keeps each one apart from all that the buffers have held. */
    private static int batches;

    private final Communicator world;
    private final Case measured;
    private final List<Entry> entries;

    /** One contender, ready to run. */
    record Entry(Contender contender, Rig rig, Loops loops) {}

    /** The first entry sets the number of iterations for all. */
    Race(Communicator world, Case measured, List<Entry> entries) {
        this.world = world;
        this.measured = measured;
        this.entries = entries;
    }

    /** Checks every element that each contender delivers, which also touches every page that it will use. */
    void verify() {
        for (Entry entry : entries) {
            Payload payload = new Payload(entry.rig, ++batches, Integer.MAX_VALUE);
            entry.loops.run(1);
            payload.verify(entry.contender);
        }
    }

    /** Makes many short runs of each contender, so that the loops are compiled as whole methods. */
    void warmUp() {
        if (measured.bufferBytes() > LARGE) {
            return;
        }
        int runs = measured.bufferBytes() > LARGE / 16 ? 8 : 128;
        for (Entry entry : entries) {
            long deadline = System.nanoTime() + WARM_NANOS;
            int calls = 0;
            do {
                for (int run = 0; run < runs; run++) {
                    entry.loops.run(2);
                }
                calls += 2 * runs * Math.min(measured.operation().calls(), 8);
            } while (calls < WARM_CALLS && world.allReduce(System.nanoTime() < deadline, Op.AND));
        }
    }

    List<Sample> measure(int rounds) throws InterruptedException {
        settle();
        int iterations = calibrate();
        double calls = (double) iterations * measured.operation().calls();
        double[][] times = new double[entries.size()][rounds];
        double[][] allocated = new double[entries.size()][rounds];
        List<Integer> order =
                IntStream.range(0, entries.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
        Random sameOnBothRanks = new Random(measured.bytes());
        for (int round = 0; round < rounds; round++) {
            Collections.shuffle(order, sameOnBothRanks);
            for (int index : order) {
                Cost cost = batch(entries.get(index), iterations);
                times[index][round] = cost.nanoseconds / calls;
                allocated[index][round] = cost.bytes / calls;
            }
        }

        List<Sample> samples = new ArrayList<>();
        for (int index = 0; index < entries.size(); index++) {
            world.allReduce(Span.of(times[index]), Op.MAX);
            double bytes = world.allReduce(Sample.median(allocated[index]), Op.MAX);
            List<Double> perRound = Arrays.stream(times[index]).boxed().toList();
            samples.add(new Sample(measured, entries.get(index).contender, bytes, perRound));
        }
        return samples;
    }

    /** Warms up until the compilers of both ranks have next to nothing left to do, since they take the ranks' cores. */
    private void settle() throws InterruptedException {
        boolean compiling = measured.bufferBytes() <= LARGE;
        for (int pass = 0; pass < MOST_WARM_PASSES && compiling; pass++) {
            long before = compilerMillis();
            warmUp();
            Thread.sleep(20);
            compiling = world.allReduce(compilerMillis() - before > 5, Op.OR);
        }
    }

    private int calibrate() {
        if (measured.bufferBytes() > CACHED) {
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
        if (measured.bufferBytes() <= CACHED) {
            // The contender before this one has left its own data in the caches.
            entry.loops.run(1 + iterations / 16);
        }
        Payload payload = new Payload(entry.rig, ++batches, PROBES);
        entry.rig.baseline().barrier();
        long bytesBefore = THREADS.getCurrentThreadAllocatedBytes();
        long start = System.nanoTime();
        entry.loops.run(iterations);
        long elapsed = System.nanoTime() - start;
        long bytes = THREADS.getCurrentThreadAllocatedBytes() - bytesBefore;
        payload.verify(entry.contender);
        return new Cost(elapsed, bytes);
    }

    private static long compilerMillis() {
        var compiler = ManagementFactory.getCompilationMXBean();
        return compiler == null ? 0 : compiler.getTotalCompilationTime();
    }
}
