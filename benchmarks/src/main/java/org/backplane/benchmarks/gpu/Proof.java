package org.backplane.benchmarks.gpu;

import java.nio.LongBuffer;
import org.backplane.benchmarks.job.Race;

/** Shows that a batch has done its work: the sum has grown by the right amount, or the data has made a round trip. */
record Proof(Task task, Bench bench) implements Race.Check {
    @Override
    public Runnable prepare(int batch, int probes, int iterations) {
        return switch (task.kind()) {
            case LAUNCH, LAUNCH_AND_WAIT -> growth(iterations);
            case CHAIN -> growth((long) iterations * Bench.CHAIN * (Bench.CHAIN + 1) / 2);
            case UPLOAD, DOWNLOAD -> roundTrip(batch, probes);
        };
    }

    private Runnable growth(long amount) {
        long expected = bench.sum() + amount;
        return () -> require(expected, bench.sum());
    }

    /** The batch makes one half of the trip, and this makes the other. */
    private Runnable roundTrip(int batch, int probes) {
        LongBuffer host = bench.host(task.array());
        int count = task.bytes() / Long.BYTES;
        int stride = Math.max(1, count / probes);
        long stamp = (long) batch << Integer.SIZE;
        Runnable erase = () -> write(host, count, stride, 0);
        write(host, count, stride, stamp);
        if (task.kind() == Task.Kind.DOWNLOAD) {
            bench.upload(task.array(), task.bytes(), 1);
            erase.run();
        }
        return () -> {
            if (task.kind() == Task.Kind.UPLOAD) {
                erase.run();
                bench.download(task.array(), task.bytes(), 1);
            }
            for (int i = count - 1; i >= 0; i -= stride) {
                require(stamp + i, host.get(i));
            }
        };
    }

    private static void write(LongBuffer host, int count, int stride, long stamp) {
        for (int i = count - 1; i >= 0; i -= stride) {
            host.put(i, stamp + i);
        }
    }

    private void require(long expected, long actual) {
        if (actual != expected) {
            throw new IllegalStateException(bench.getClass().getSimpleName() + " gave a wrong result in " + task + ": "
                    + actual + ", not " + expected);
        }
    }
}
