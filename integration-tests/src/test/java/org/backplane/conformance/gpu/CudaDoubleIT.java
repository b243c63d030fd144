package org.backplane.conformance.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.backplane.conformance.SuiteRun;
import org.backplane.it.Command;
import org.backplane.it.Job;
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
                cases -> CudaDouble.under(Job.of(GpuConformance.PROGRAM, cases.toArray())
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
        List<String> lines = CudaDouble.under(Command.backplane("devices", "--short"))
                .environment("CUDA_DOUBLE_INIT", "100")
                .run()
                .lines();

        assertThat(lines).contains("cuda is unavailable: no device: the driver for CUDA 13.0 sees no GPU");
    }
}
