package org.backplane.benchmarks;

import static org.backplane.benchmarks.job.Contender.ARRAY;
import static org.backplane.benchmarks.job.Contender.BARE_FFM_COPY;
import static org.backplane.benchmarks.job.Contender.BARE_JNA;
import static org.backplane.benchmarks.job.Contender.BARE_JNA_COPY;
import static org.backplane.benchmarks.job.Contender.C;
import static org.backplane.benchmarks.job.Contender.NATIVE;
import static org.backplane.benchmarks.job.Contender.OPENMPI_DIRECT;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Contender;

/**
 * The most that one contender's time may be, as a multiple of another's.
 *
 * @param limit that multiple for a case, or empty if the target does not cover the case
 */
record Target(
        String heading, Contender contender, Contender reference, BiFunction<Results, Case, Optional<Double>> limit) {
    /** From this size, Backplane's arrays must be {@link #ARRAY_SPEED_UP} times as fast as Open MPI's, on average. */
    static final int LARGE = 1 << 20;

    static final double ARRAY_SPEED_UP = 2.8;

    /** From this size a call's own cost must be lost in the time that the data takes. */
    static final int MEDIUM = 16 << 10;

    static List<Target> of(Configuration configuration) {
        return switch (configuration) {
            case FFM ->
                List.of(
                        new Target(heading(NATIVE, C), NATIVE, C, (results, measured) -> nativeLimit(measured)),
                        new Target("a third of " + OPENMPI_DIRECT + "'s overhead", NATIVE, C, Target::thirdOfOverhead),
                        within(1.15, ARRAY, C),
                        within(1.10, Contender.ADAPTER_DIRECT, NATIVE),
                        within(1.0, Contender.ADAPTER_DIRECT, OPENMPI_DIRECT),
                        within(1.10, Contender.ADAPTER_ARRAY, ARRAY),
                        within(1.0, Contender.ADAPTER_ARRAY, Contender.OPENMPI_ARRAY),
                        within(1.10, Contender.MPIJAVA, ARRAY),
                        within(1.0, Contender.MPIJAVA, Contender.OPENMPI_ARRAY));
            case COPY -> List.of(within(1.10, ARRAY, BARE_FFM_COPY));
            case JNA -> List.of(within(1.15, NATIVE, BARE_JNA), within(1.15, ARRAY, BARE_JNA_COPY));
        };
    }

    static String heading(Contender contender, Contender reference) {
        return contender + " / " + reference;
    }

    private static Target within(double limit, Contender contender, Contender reference) {
        return new Target(
                heading(contender, reference), contender, reference, (results, measured) -> Optional.of(limit));
    }

    private static Optional<Double> nativeLimit(Case measured) {
        if (measured.bytes() >= MEDIUM) {
            return Optional.of(1.03);
        }
        return measured.count() == 1 ? Optional.of(1.10) : Optional.empty();
    }

    /** Only for small messages: for others the peer's overhead is less than the noise. */
    private static Optional<Double> thirdOfOverhead(Results results, Case measured) {
        return results.ratio(measured, OPENMPI_DIRECT, C)
                .filter(peer -> measured.bytes() < MEDIUM)
                .map(peer -> 1 + (peer - 1) / 3);
    }
}
