package org.backplane.it.providers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.backplane.it.Checkout;
import org.backplane.it.Command;
import org.backplane.it.Installation;
import org.backplane.it.Prerequisite;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Messages are plain MPI on the wire, so a Java rank and a C rank can share a job. */
class MixedJobIT {
    @ParameterizedTest
    @CsvSource({
        "OPEN_MPI_4, mpicc.openmpi, 0, --allow-run-as-root --oversubscribe --bind-to none",
        "OPEN_MPI_4, mpicc.openmpi, 1, --allow-run-as-root --oversubscribe --bind-to none",
        "MPICH_4, mpicc.mpich, 0, -launcher fork",
        "MPICH_4, mpicc.mpich, 1, -launcher fork"
    })
    void javaAndCExchangeMessagesAndCollectives(
            Installation mpi, String compiler, int javaRank, String options, @TempDir Path folder) {
        Path program = folder.resolve("mixed");
        Path source = Checkout.ROOT.resolve("integration-tests/src/test/c/mixed.c");
        Command.of(Prerequisite.program(compiler), "-Wall", "-o", program, source)
                .run()
                .assertSuccess();
        List<Object> java = List.of("-n", 1, Checkout.COMMAND, "run", "--bundle", Checkout.TEST_BUNDLE, "mixed");
        List<Object> c = List.of("-n", 1, program);
        List<Object> words = new ArrayList<>(List.of(options.split(" ")));
        words.addAll(javaRank == 0 ? java : c);
        words.add(":");
        words.addAll(javaRank == 0 ? c : java);

        assertThat(Command.of(words.toArray())
                        .under(mpi.launcher())
                        .run()
                        .assertSuccess()
                        .lines())
                .containsExactlyInAnyOrder("Java is rank " + javaRank, "C is rank " + (1 - javaRank));
    }
}
