package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.backplane.conformance.gpu.CudaDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random calls, of which many are wrong. The job fails on an exception that is not documented, a hang or a crash. */
@Execution(ExecutionMode.CONCURRENT)
class MisuseIT {
    private static final int CALLS = 100_000;

    private static final long SEED = Long.getLong("faults.seed", 1);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({"OPEN_MPI_4, 100000", "INTEL_MPI, 25000"})
    void onALibraryAndOpenCl(Installation installation, int calls) {
        survives(job(calls).mpi(installation).options("--gpu", "opencl").command(), calls, 90);
    }

    @Test
    void onMpichAndTheCudaDoubleThroughJna() {
        Job job = job(CALLS).mpi(Installation.MPICH_4).options("--gpu", "cuda").ffi("jna");
        survives(CudaDouble.under(job.on(Jdk.oldest()).command()), CALLS, 90);
    }

    /** This provider has neither windows nor files. */
    @Test
    void onAnEmbeddedRank() {
        survives(
                CudaDouble.under(
                        job(CALLS).options("--mpi", "local", "--gpu", "cuda").command()),
                CALLS,
                70);
    }

    private Job job(int calls) {
        return Job.of("misuse", SEED, calls, folder).jvmOption("-XX:TieredStopAtLevel=1");
    }

    private static void survives(Command command, int calls, int percentOfMethods) {
        Outcome outcome = command.deadline(Duration.ofMinutes(3)).run().assertStatus(0);
        assertThat(outcome.err()).doesNotContain("CUDA double:", "Exception");
        assertThat(figure(outcome, "returned")).isBetween(calls / 2, calls * 9 / 10);
        assertThat(figure(outcome, "races")).isGreaterThan(calls / 200);
        assertThat(100 * figure(outcome, "methods that have returned") / figure(outcome, "methods"))
                .as("%s", outcome.out())
                .isGreaterThanOrEqualTo(percentOfMethods);
    }

    private static int figure(Outcome outcome, String name) {
        return outcome.lines().stream()
                .filter(line -> line.startsWith(name + ": "))
                .mapToInt(line -> Integer.parseInt(line.substring(name.length() + 2)))
                .findFirst()
                .orElseThrow();
    }
}
