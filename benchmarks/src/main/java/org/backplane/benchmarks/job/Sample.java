package org.backplane.benchmarks.job;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What one contender did in one case. It travels from rank 0 to the driver as a line of text.
 *
 * @param allocated the bytes of Java heap that a call took in the median round, on the rank that took more
 * @param nanoseconds the time of one call in each round
 */
public record Sample(Case measured, Contender contender, double allocated, List<Double> nanoseconds) {
    /** How a line that holds a sample starts. */
    public static final String PREFIX = "sample ";

    public static Sample decode(String line) {
        String[] words = line.substring(PREFIX.length()).split(" ", -1);
        List<Double> times = Arrays.stream(words).skip(3).map(Double::valueOf).toList();
        return new Sample(Case.decode(words[0]), Contender.valueOf(words[1]), Double.parseDouble(words[2]), times);
    }

    public String encode() {
        String times = nanoseconds.stream().map(String::valueOf).collect(Collectors.joining(" "));
        return PREFIX + measured.encode() + " " + contender.name() + " " + allocated + " " + times;
    }

    /** The median time of one call, in nanoseconds. */
    public double time() {
        return timing().time();
    }

    /** As {@link Timing#ratioTo}. */
    public double ratioTo(Sample other) {
        return timing().ratioTo(other.timing());
    }

    private Timing timing() {
        return new Timing(allocated, nanoseconds);
    }
}
