package org.backplane.conformance.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.backplane.conformance.SuiteRun;
import org.backplane.it.Checkout;
import org.backplane.it.Command;
import org.backplane.it.Job;
import org.backplane.it.Prerequisite;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * The CUDA provider in a real job, with the real NVRTC, on the test double of the driver. That is not a run on a GPU.
 * The double prints each rule that is broken on standard error, which a clean job leaves empty.
 */
class CudaDoubleIT {
    @TestFactory
    Stream<DynamicTest> theSuiteOnTwoDevices() {
        SuiteRun run = new SuiteRun(
                cases -> onTheDouble(Job.of(GpuConformance.PROGRAM, cases.toArray())
                                .options("--gpu", "cuda")
                                .command())
                        .environment("CUDA_DOUBLE_DEVICES", "90,120")
                        .deadline(Duration.ofMinutes(4))
                        .run(),
                List.of());
        assertThat(run.first().lines().get(0)).startsWith("cuda device 0: Test double");
        assertThat(run.first().err()).doesNotContain("CUDA double:");
        return run.tests().stream();
    }

    @Test
    void theCommandSaysInOneLineThatThereIsNoDevice() {
        List<String> lines = onTheDouble(Command.backplane("devices", "--short"))
                .environment("CUDA_DOUBLE_INIT", "100")
                .run()
                .lines();

        assertThat(lines).contains("cuda is unavailable: no device: the driver for CUDA 13.0 sees no GPU");
    }

    private static Command onTheDouble(Command command) {
        Path cuda = Prerequisite.condaEnvironment("cuda");
        Path provider = Checkout.ROOT.resolve("gpu.provider.cuda");
        Command.of("make", "-s", "-C", provider.resolve("src/test/c"), "CUDA=" + cuda)
                .run()
                .assertSuccess();
        return command.environment(
                        "LD_LIBRARY_PATH", provider.resolve("target/double").toString())
                .environment("CONDA_PREFIX", cuda.toString());
    }
}
