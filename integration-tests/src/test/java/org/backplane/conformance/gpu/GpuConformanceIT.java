package org.backplane.conformance.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.backplane.conformance.SuiteRun;
import org.backplane.conformance.mpi.MpiConformance;
import org.backplane.it.Jdk;
import org.backplane.it.Job;
import org.backplane.it.Outcome;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The suite on OpenCL. The two jobs take the two ways to C, and the two ways of copying an array. */
class GpuConformanceIT {
    @TestFactory
    Stream<DynamicTest> throughFfmWithPinnedArrays() {
        return suite("ffm", Jdk.withFfm());
    }

    @TestFactory
    Stream<DynamicTest> throughJnaOnTheOldestJava() {
        return suite("jna", Jdk.oldest());
    }

    /** With a GPU, the MPI suite deals device spans to every operation. */
    @TestFactory
    Stream<DynamicTest> mpiOnDeviceSpans() {
        SuiteRun run = new SuiteRun(
                cases -> Job.of(MpiConformance.PROGRAM, cases.toArray())
                        .ranks(2)
                        .options("--gpu", "opencl")
                        .jvmOption("-XX:TieredStopAtLevel=1")
                        .command()
                        .deadline(Duration.ofMinutes(4))
                        .run(),
                List.of(
                        "message",
                        "truncation",
                        "request",
                        "collective",
                        "inPlace",
                        "reduction",
                        "element",
                        "windowMemory"));
        assertThat(run.first().lines().get(0)).contains("GPU: opencl");
        return run.tests().stream();
    }

    private static Stream<DynamicTest> suite(String ffi, Jdk jdk) {
        SuiteRun run = new SuiteRun(
                cases -> withoutCompilersCount(Job.of(GpuConformance.PROGRAM, cases.toArray())
                        .options("--gpu", "opencl")
                        .ffi(ffi)
                        .on(jdk)
                        .command()
                        .deadline(Duration.ofMinutes(4))
                        .run()),
                List.of());
        assertThat(run.first().lines().get(0)).startsWith("opencl device 0").endsWith("Java: " + jdk.feature());
        return run.tests().stream();
    }

    /** PoCL's compiler prints this itself, for the source that is meant to be wrong. */
    private static Outcome withoutCompilersCount(Outcome job) {
        return new Outcome(job.status(), job.out(), job.err().replace("1 error generated.\n", ""));
    }
}
