package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot run gets one message, however many ranks find it. */
@Execution(ExecutionMode.CONCURRENT)
class WrongCallIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run                          | PROGRAM
            walk                         | backplane run walk
            run -Xmx1g heat              | -J-Xmx1g
            run --fast heat              | --fast
            run -np 0 heat               | at least 1
            run -n two heat              | 'two'
            run -n 1000000 heat          | at most
            run --ffi jni heat           | jna or ffm
            run --mpi lam heat           | openmpi
            run --mpi no/where heat      | is no folder
            run --hostfile nowhere heat  | nowhere
            run -Lnode heat              | word by word
            run -n 2 -J-Xbogus heat      | -Xbogus
            """)
    void theCommandRefusesBeforeItStartsRanks(String line, String part) {
        Outcome outcome = Command.backplane((Object[]) line.split(" ")).run();

        assertThat(outcome.assertOneMessage(2, part).out()).isEmpty();
    }

    @Test
    void anOptionAfterTheProgramIsPointedOut() {
        Job.of("heat", "-n", 2).options("--mpi", "local").run().assertOneMessage(2, "go before the program's name");
    }

    @Test
    void theVersionIsThatOfTheBuild() {
        assertThat(Command.backplane("--version").run().assertSuccess().lines())
                .containsExactly(
                        "backplane " + System.getProperty("backplane.version").replace('-', '.'));
    }

    @Test
    void anUnknownProgramGetsTheKnownNames() {
        Job.of("haet").ranks(2).run().assertOneMessage(2, "'haet'", "count-ranks", "unsatisfied");
    }

    @Test
    void anUnsatisfiedComponentGetsItsMissingReference() {
        Job.of("unsatisfied").ranks(2).run().assertOneMessage(1, "'exotic'", "org.backplane.mpi.Mpi", "nonesuch");
    }

    @Test
    void aComponentThatThrowsGetsItsException() {
        Job.of("broken").ranks(2).run().assertOneMessage(1, "failed to activate", "broken on purpose");
    }

    @Test
    void refusedArgumentsGetNoStackTrace() {
        Outcome outcome = Job.of("end", "usage", "all")
                .ranks(2)
                .mpi(Installation.OPEN_MPI_5)
                .run();

        assertThat(outcome.assertStatus(2).err()).isEqualTo("backplane: these arguments will not do\n");
    }

    @Test
    void aMissingLibraryGetsThePlacesTriedAndARemedy(@TempDir Path empty) {
        Outcome outcome = Job.of("count-ranks").ranks(2).options("--mpi", empty).run();

        assertThat(outcome.assertOneMessage(1, "MPI is unavailable").err()).contains(empty + "/lib", "Remedy: ");
    }

    @Test
    void ffmOnTheOldestJavaNamesTheOneItNeeds() {
        Outcome outcome =
                Job.of("count-ranks").on(Jdk.oldest()).options("--ffi", "ffm").run();

        outcome.assertOneMessage(1, "Java 22 or newer");
    }

    @Test
    void underTheUsersMpirunOneRankSpeaks() {
        Job.of("haet")
                .command()
                .under(Installation.OPEN_MPI_4.launcher(), "--quiet", "--allow-run-as-root", "--oversubscribe", "-n", 3)
                .run()
                .assertOneMessage(2, "'haet'");
    }

    @Test
    void theWrongLauncherIsNamedWithTheLibrary() {
        Outcome outcome = Job.of("count-ranks")
                .options("--mpi", "openmpi")
                .command()
                .under(Prerequisite.program("mpiexec.mpich"), "-n", 2)
                .run();

        assertThat(outcome.assertOneMessage(1).err()).contains("MPICH's mpiexec", "libmpi.so");
        assertThat(outcome.out()).isEmpty();
    }
}
