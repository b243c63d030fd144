package org.backplane.conformance.mpi;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.backplane.conformance.SuiteRun;
import org.backplane.it.Job;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.opentest4j.TestAbortedException;

class RunnerIT {
    @Test
    void namesTheCasesThatGoWrongOnOneRankAndRunsTheRest() throws Throwable {
        SuiteRun run = new SuiteRun(
                names -> Job.of(FaultyCases.PROGRAM, names.toArray()).ranks(2).run(), List.of());
        Map<String, Executable> tests =
                run.tests().stream().collect(Collectors.toMap(DynamicTest::getDisplayName, DynamicTest::getExecutable));

        assertThatThrownBy(tests.get("faulty.aborts")::execute)
                .hasMessageContaining("faulty.aborts ended its job with status 7");
        assertThatThrownBy(tests.get("faulty.fails")::execute)
                .hasMessageContainingAll("rank 1: ", "expected [right] but found [wrong]");
        assertThatThrownBy(tests.get("faulty.hangs")::execute)
                .hasMessageContainingAll("rank 1: ", "still running", "FaultyCases.hangs");
        assertThatThrownBy(tests.get("faulty.skips")::execute)
                .isInstanceOf(TestAbortedException.class)
                .hasMessage("it is meant to");
        tests.get("faulty.passes").execute();
    }
}
