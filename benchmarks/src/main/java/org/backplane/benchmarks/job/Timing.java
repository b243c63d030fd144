package org.backplane.benchmarks.job;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What one entry of a {@link Race} cost.
 *
 * @param allocated the bytes of Java heap that a call took in the median round, on the rank that took most
 * @param nanoseconds the time of one call in each round
 */
public record Timing(double allocated, List<Double> nanoseconds) {
    /** The median time of one call, in nanoseconds. */
    public double time() {
        return median(nanoseconds.stream().mapToDouble(Double::doubleValue).toArray());
    }

    /** The median, over the rounds, of this time divided by the other in the same round. */
    public double ratioTo(Timing other) {
        return median(IntStream.range(0, nanoseconds.size())
                .mapToDouble(round -> nanoseconds.get(round) / other.nanoseconds.get(round))
                .toArray());
    }

    /** The middle of some values. */
    public static double median(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
