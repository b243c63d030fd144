package org.backplane.benchmarks;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Contender;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Sample;

/**
 * What one job measured.
 *
 * @param setting what the ranks said that they ran on
 */
record Results(Configuration configuration, String setting, List<Sample> samples) {
    List<Case> cases() {
        return samples.stream().map(Sample::measured).distinct().toList();
    }

    /** The part of the results that is about some cases. */
    Results only(Predicate<Operation> included) {
        return new Results(
                configuration,
                setting,
                samples.stream()
                        .filter(sample -> included.test(sample.measured().operation()))
                        .toList());
    }

    List<Contender> contenders() {
        return samples.stream().map(Sample::contender).distinct().sorted().toList();
    }

    Optional<Sample> sample(Case measured, Contender contender) {
        return samples.stream()
                .filter(sample -> sample.measured().equals(measured) && sample.contender() == contender)
                .findFirst();
    }

    /** One contender's time divided by another's, if both ran. */
    Optional<Double> ratio(Case measured, Contender contender, Contender reference) {
        return sample(measured, contender)
                .flatMap(own -> sample(measured, reference).map(own::ratioTo));
    }

    /** The geometric mean of {@link #ratio} over those blocking cases that pass a test. */
    Optional<Double> mean(Predicate<Case> included, Contender contender, Contender reference) {
        OptionalDouble logarithm = cases().stream()
                .filter(measured -> measured.operation().isBasic() && included.test(measured))
                .flatMap(measured -> ratio(measured, contender, reference).stream())
                .mapToDouble(Math::log)
                .average();
        return logarithm.isPresent() ? Optional.of(Math.exp(logarithm.getAsDouble())) : Optional.empty();
    }
}
