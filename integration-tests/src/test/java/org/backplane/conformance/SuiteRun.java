package org.backplane.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.backplane.conformance.Report.Kind;
import org.backplane.it.Outcome;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

/**
 * Runs a suite's program and shows each case as a test. A failing case ends its job, so another is launched for the
 * cases that are left.
 */
public final class SuiteRun {
    private static final int MOST_JOBS = 6;

    private final List<Outcome> jobs = new ArrayList<>();
    private final Map<String, Executable> verdicts = new LinkedHashMap<>();

    /**
     * Runs the cases that the prefixes {@linkplain Suite#select select}.
     *
     * @param launch runs a job whose program has the given arguments
     */
    public SuiteRun(Function<List<String>, Outcome> launch, List<String> prefixes) {
        List<String> left = judge(launch.apply(prefixes));
        while (!left.isEmpty() && jobs.size() < MOST_JOBS) {
            left = judge(launch.apply(left));
        }
        left.forEach(name -> verdicts.put(name, () -> Assertions.fail("not run, after " + MOST_JOBS + " failed jobs")));
    }

    /** How the first job ended. */
    public Outcome first() {
        return jobs.get(0);
    }

    /** A test for each case, and one that the job which ran to its end did so cleanly. */
    public List<DynamicTest> tests() {
        List<DynamicTest> tests = new ArrayList<>();
        verdicts.forEach((name, verdict) -> tests.add(DynamicTest.dynamicTest(name, verdict)));
        return tests;
    }

    /** Gives a verdict on each case that a job has reached, and returns the others. */
    private List<String> judge(Outcome job) {
        jobs.add(job);
        List<Report> reports =
                job.out().lines().flatMap(line -> Report.parse(line).stream()).toList();
        List<String> left = new ArrayList<>();
        for (Report report : reports) {
            switch (report.kind()) {
                case PLANNED -> left.add(report.name());
                case PASSED -> verdicts.put(report.name(), () -> {});
                case SKIPPED -> verdicts.put(report.name(), () -> Assumptions.abort(report.text()));
                case FAILED ->
                    verdicts.put(
                            report.name(),
                            () -> Assertions.fail(failure(report.name(), reports) + "\nin the job with "
                                    + job.lines().get(0)));
            }
        }
        assertThat(left).as("the cases planned by a job with %s", job).isNotEmpty();
        left.removeAll(verdicts.keySet());
        if (reports.stream().noneMatch(report -> report.kind() == Kind.FAILED)) {
            if (left.isEmpty()) {
                // Open MPI reports a full disk on standard error too, and the suite writes to one on purpose.
                String err = job.err().replaceAll("(?m)^mca_fbtl_posix_pwritev: .*No space left on device\\n", "");
                verdicts.put("the job ends cleanly", new Outcome(job.status(), job.out(), err)::assertSuccess);
            } else {
                String name = left.remove(0);
                verdicts.put(
                        name,
                        () -> Assertions.fail(name + " ended its job with status " + job.status() + "\n" + job.err()));
            }
        }
        return left;
    }

    private static String failure(String name, List<Report> reports) {
        return reports.stream()
                .filter(report -> report.kind() == Kind.FAILED && report.name().equals(name))
                .map(Report::text)
                .sorted(Comparator.comparing(text -> text.substring(0, text.indexOf(':'))))
                .collect(Collectors.joining("\n", name + " failed\n", ""));
    }
}
