package org.backplane.benchmarks;

import static org.backplane.benchmarks.Scorecard.duration;
import static org.backplane.benchmarks.Scorecard.number;
import static org.backplane.benchmarks.job.Contender.ARRAY;
import static org.backplane.benchmarks.job.Contender.C;
import static org.backplane.benchmarks.job.Contender.OPENMPI_ARRAY;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Contender;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Sample;

/** One job's figures beside their targets, as Markdown. */
final class Report {
    private final Results results;
    private final Scorecard score = new Scorecard();

    private Report(Results results) {
        this.results = results;
    }

    static String of(Results results) {
        Report depth = new Report(results.only(operation -> !operation.isFamily()));
        Results families = results.only(Operation::isFamily);
        String body =
                (depth.results.samples().isEmpty() ? "" : depth.times() + "\n" + depth.means() + depth.allocation())
                        + (families.samples().isEmpty() ? "" : new FamilyReport(families, depth.score).text());
        return "### " + results.configuration().title + "\n\n" + results.setting()
                + ". Each ratio of times is the median of "
                + results.samples().get(0).nanoseconds().size() + " rounds.\n\n" + body + depth.score;
    }

    private Table<Case> times() {
        Table<Case> table = new Table<>(results.cases());
        table.column("Case", Case::toString);
        table.column(
                "C, one call",
                measured -> duration(results.sample(measured, C).orElseThrow().time()));
        List<Target> all = Target.of(results.configuration());
        for (Target target : all) {
            table.column(target.heading(), measured -> judge(target, measured));
        }
        for (Contender contender : results.contenders()) {
            String heading = Target.heading(contender, C);
            if (contender != C
                    && all.stream().noneMatch(target -> target.heading().equals(heading))) {
                table.column(heading, measured -> number(results.ratio(measured, contender, C)));
            }
        }
        return table;
    }

    /** A ratio with no limit is shown only in the column that is named after it. */
    private String judge(Target target, Case measured) {
        Optional<Double> ratio = results.ratio(measured, target.contender(), target.reference());
        Optional<Double> limit = target.limit().apply(results, measured);
        if (ratio.isPresent() && limit.isPresent()) {
            return score.atMost(ratio.get(), limit.get());
        }
        return target.heading().equals(Target.heading(target.contender(), target.reference())) ? number(ratio) : "";
    }

    private record Range(String name, Predicate<Case> cases) {}

    private String means() {
        Range large = new Range("from " + Case.size(Target.LARGE), measured -> measured.bytes() >= Target.LARGE);
        List<Range> ranges = List.of(new Range("all sizes", measured -> true), large).stream()
                .filter(range -> results.mean(range.cases, C, C).isPresent())
                .toList();
        if (ranges.isEmpty()) {
            return "";
        }
        Table<Range> table = new Table<>(ranges);
        table.column("Geometric mean of blocking cases", Range::name);
        for (Contender contender : results.contenders()) {
            if (contender != C) {
                table.column(Target.heading(contender, C), range -> number(results.mean(range.cases, contender, C)));
            }
        }
        table.column(Target.heading(OPENMPI_ARRAY, ARRAY), range -> {
            Optional<Double> speedUp = results.mean(range.cases, OPENMPI_ARRAY, ARRAY);
            return speedUp.isPresent() && range.equals(large) && results.configuration() == Configuration.FFM
                    ? score.atLeast(speedUp.get(), Target.ARRAY_SPEED_UP)
                    : number(speedUp);
        });
        return table + "\n";
    }

    private String allocation() {
        Table<Operation> table = new Table<>(
                results.cases().stream().map(Case::operation).distinct().toList());
        table.column("Bytes allocated a call, at the worst size", Operation::toString);
        for (Contender contender : results.contenders()) {
            if (contender != C) {
                table.column(
                        contender.toString(),
                        operation -> results.samples().stream()
                                .filter(sample -> sample.contender() == contender
                                        && sample.measured().operation() == operation)
                                .max(Comparator.comparingDouble(Sample::allocated))
                                .map(this::allocated)
                                .orElse(""));
            }
        }
        return table + "\n";
    }

    private String allocated(Sample worst) {
        boolean none = worst.allocated() == 0;
        String text = none
                ? "0"
                : (long) Math.ceil(worst.allocated()) + " at "
                        + Case.size(worst.measured().bytes());
        boolean hasTarget =
                worst.contender().isBackplane() && worst.measured().operation().isBasic();
        return hasTarget ? text + " (max 0) " + score.verdict(none) : text;
    }
}
