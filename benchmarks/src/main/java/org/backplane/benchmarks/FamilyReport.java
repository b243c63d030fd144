package org.backplane.benchmarks;

import static org.backplane.benchmarks.Scorecard.duration;
import static org.backplane.benchmarks.Scorecard.number;
import static org.backplane.benchmarks.job.Contender.ARRAY;
import static org.backplane.benchmarks.job.Contender.C;
import static org.backplane.benchmarks.job.Contender.NATIVE;
import static org.backplane.benchmarks.job.Contender.OPENMPI_ARRAY;
import static org.backplane.benchmarks.job.Contender.OPENMPI_DIRECT;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Contender;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Sample;

/** The figures for the families of calls, as one table of Markdown in which those that miss a target are bold. */
record FamilyReport(Results results, Scorecard score) {
    private static final double BESIDE_C = 1.15;
    private static final double SWITCH_POINT = 1.5;

    String text() {
        Table<Case> table = new Table<>(results.cases());
        table.column("Case", Case::toString);
        table.column("C, one call", measured -> time(measured, C));
        for (Contender own : List.of(NATIVE, ARRAY)) {
            table.column(Target.heading(own, C), measured -> besideC(measured, own));
        }
        table.column(Target.heading(NATIVE, OPENMPI_DIRECT), measured -> besidePeer(measured, NATIVE, OPENMPI_DIRECT));
        table.column(Target.heading(ARRAY, OPENMPI_ARRAY), measured -> besidePeer(measured, ARRAY, OPENMPI_ARRAY));
        table.column("Bytes allocated", this::allocated);
        return table + "\n";
    }

    private String time(Case measured, Contender contender) {
        return results.sample(measured, contender)
                .map(sample -> duration(sample.time()))
                .orElse("");
    }

    /** The time itself stands where C has no such call. */
    private String besideC(Case measured, Contender own) {
        Optional<Double> ratio = results.ratio(measured, own, C);
        if (ratio.isEmpty()) {
            return time(measured, own);
        }
        if (measured.operation() == Operation.SWITCH_POINT) {
            return judge(ratio, SWITCH_POINT);
        }
        return measured.bytes() < Target.MEDIUM ? number(ratio) : judge(ratio, BESIDE_C);
    }

    private String besidePeer(Case measured, Contender own, Contender peer) {
        return judge(results.ratio(measured, own, peer), 1);
    }

    private String judge(Optional<Double> ratio, double limit) {
        return ratio.map(value -> mark(number(ratio), value <= limit)).orElse("");
    }

    /** For native memory and for arrays, if they differ. */
    private String allocated(Case measured) {
        return Stream.of(NATIVE, ARRAY)
                .flatMap(own -> results.sample(measured, own).stream())
                .map(Sample::allocated)
                .map(bytes -> {
                    String text = String.valueOf((long) Math.ceil(bytes));
                    return measured.operation().makesObjects() ? text : mark(text, bytes == 0);
                })
                .distinct()
                .collect(Collectors.joining(", "));
    }

    /** The targets are for JDK 25 with G1. */
    private String mark(String text, boolean isMet) {
        return results.configuration() == Configuration.FFM ? score.boldIfMissed(text, isMet) : text;
    }
}
