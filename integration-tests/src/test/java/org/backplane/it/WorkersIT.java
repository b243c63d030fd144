package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An application that starts job after job of workers, and outlives whatever happens to them. */
@Execution(ExecutionMode.CONCURRENT)
class WorkersIT {
    @ParameterizedTest
    @CsvSource({
        "OPEN_MPI_4, killed beheaded cancelled talks",
        "MPICH_5, returns talks",
        ", released unknown killed throws exits talks",
    })
    void jobsFollowOneAnother(Installation mpi, String cases) {
        String provider = mpi == null ? "local" : mpi.option();
        Object[] arguments =
                Stream.concat(Stream.of(provider), Stream.of(cases.split(" "))).toArray();
        assertThat(caller("employer", arguments).run().assertSuccess().lines()).containsExactly(cases.split(" "));
    }

    @Test
    void workersEndWithTheirCaller() {
        caller("employer", "local", "dies").run().assertStatus(0);
    }

    @Test
    void theManualsExampleRuns() {
        assertThat(caller("squares").run().assertSuccess().lines()).containsExactly("[9, 16]");
    }

    private static Job caller(String program, Object... arguments) {
        return Job.of(program, arguments).options("--mpi", "local").jvmOption("-Djdk.serialFilter=!java.lang.invoke.*");
    }
}
