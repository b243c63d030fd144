package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Services that go away under a job of several ranks. */
@Execution(ExecutionMode.CONCURRENT)
class StopIT {
    @Test
    void heatMovesToTheNextDeviceAndThenToTheCpu(@TempDir Path folder) throws IOException {
        Object[] plate = {"--size", 24, "--steps", 3000};
        List<String> undisturbed = Job.of("heat", plate)
                .options("--mpi", "local")
                .run()
                .assertSuccess()
                .lines();

        List<String> lines = Job.of("lose-gpus", plate)
                .ranks(2)
                .options("--mpi", "local", "--gpu", "opencl")
                .options("--bundle", secondProvider(folder))
                .run()
                .assertSuccess()
                .lines();

        assertThat(lines)
                .map(line -> line.replaceFirst(" device.*", ""))
                .containsExactly(
                        "computing on opencl",
                        "computing on the CPU",
                        "computing on opencl",
                        "computing on the CPU",
                        undisturbed.get(0),
                        undisturbed.get(1));
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
    void aReleasedServiceHoldsNoLockAndItsMessagesReachNoLaterCommunicator(Installation mpi) {
        Outcome outcome = Job.of("late-message").ranks(2).mpi(mpi).run();

        outcome.assertOneMessage(0, "had left open: ", "communicator 'old'", "communicator, ", "window of int");
        // UCX adds its own notice of the message that nobody has received.
        assertThat(outcome.lines()).contains("locked 3", "received 2");
    }

    @Test
    void theChosenProviderServesAgainAfterAnUpdate() {
        Job job = Job.of("renew", "org.backplane.mpi.provider.openmpi").ranks(2).mpi(Installation.OPEN_MPI_4);
        assertThat(job.run().assertSuccess().lines()).containsExactly("2 on openmpi", "2 on openmpi");
    }

    /** The OpenCL provider under another version, so that a framework takes both. */
    private static Path secondProvider(Path folder) throws IOException {
        Path jar = Files.copy(
                Checkout.DISTRIBUTION.resolve("bundles/gpu.provider.opencl.jar"), folder.resolve("second.jar"));
        try (FileSystem content = FileSystems.newFileSystem(jar)) {
            Path manifest = content.getPath("META-INF/MANIFEST.MF");
            Files.writeString(
                    manifest, Files.readString(manifest).replaceFirst("Bundle-Version: .*", "Bundle-Version: 9"));
        }
        return jar;
    }
}
