package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** GPUs from the command line. Some tests hide the OpenCL drivers, by pointing the loader at an empty folder. */
@Execution(ExecutionMode.CONCURRENT)
class GpuIT {
    private static final String DRIVERS = "OCL_ICD_VENDORS";

    @TempDir
    Path folder;

    @Test
    void devicesAreDescribedInThreeForms() {
        List<String> brief = devices("--short").lines();
        JsonObject device = JsonParser.parseString(devices("--json").out())
                .getAsJsonObject()
                .getAsJsonArray("devices")
                .get(0)
                .getAsJsonObject();

        assertThat(brief.get(0)).matches("opencl device 0: .+, \\d+ MiB, .*level.*, driver .+");
        assertThat(brief.get(0))
                .contains(
                        device.get("name").getAsString(),
                        (device.get("memoryBytes").getAsLong() >> 20) + " MiB");
        assertThat(device.getAsJsonObject("traits").keySet()).contains("pciAddress", "computeMode");
        assertThat(devices().out())
                .containsPattern("\n  Multiprocessors +\\d+\n")
                .containsPattern("\n  Features +global atomics");
    }

    @Test
    void withoutADriverTheCommandsSayWhy() {
        Outcome listed = hidden(Command.backplane("devices", "--gpu", "opencl")).assertSuccess();
        Outcome run = hidden(Job.of("heat").ranks(2).options("--gpu", "opencl").command())
                .assertStatus(1);

        assertThat(listed.lines()).containsExactly("opencl is unavailable: no OpenCL driver is installed");
        assertThat(run.err()).containsOnlyOnce("no OpenCL driver is installed").contains("Remedy: install");
        assertThat(run.out()).isEmpty();
        assertThat(Job.of("heat")
                        .options("--gpu", "metal")
                        .run()
                        .assertStatus(2)
                        .err())
                .contains("opencl", "'metal'");
    }

    @Test
    void aProgramThatUsesNoGpuLoadsNoGpuProvider() throws IOException {
        Path classes = folder.resolve("classes");

        Job.of("heat", "--size", 8, "--steps", 1)
                .jvmOption("-Xlog:class+load:file=" + classes)
                .run()
                .assertSuccess();

        assertThat(Files.readString(classes))
                .contains("CpuStencil")
                .doesNotContainPattern("org\\.backplane\\.gpu\\.(core|cuda|opencl)");
    }

    @Test
    void heatOnOpenClHasTheBitsOfTheCpu() {
        Job job = Job.of("heat", "--size", 101, "--steps", 60).ranks(2);
        List<String> cpu = job.run().assertSuccess().lines();

        List<String> gpu = job.options("--gpu", "opencl").run().assertSuccess().lines();

        assertThat(gpu.get(0)).startsWith("computing on opencl device 0");
        assertThat(gpu.subList(1, gpu.size())).isEqualTo(cpu);
    }

    @Test
    void embeddedRanksShareADevice() {
        Job job = Job.of("heat", "--size", 32, "--steps", 10).ranks(2).options("--mpi", "local");
        List<String> cpu = job.run().assertSuccess().lines();

        assertThat(job.options("--gpu", "opencl").run().assertSuccess().lines()).containsAll(cpu);
    }

    /** There is no {@code --gpu}: the program's reference asks for one. */
    @Test
    void theManualsCodeRuns() {
        List<String> lines = Job.of("gpu-tour").ranks(2).run().assertSuccess().lines();

        assertThat(lines).hasSize(8).contains("[2.0, 4.0, 6.0]");
        assertThat(lines)
                .filteredOn(line -> line.matches("9\\.0 after [1-9]\\d* ns"))
                .hasSize(2);
        assertThat(lines).filteredOn("total 2000.0"::equals).hasSize(2);
    }

    private static Outcome devices(String... options) {
        List<String> words = new ArrayList<>(List.of("devices", "--gpu", "opencl"));
        words.addAll(List.of(options));
        return Command.backplane(words.toArray()).run().assertSuccess();
    }

    private Outcome hidden(Command command) {
        return command.environment(DRIVERS, folder.toString()).run();
    }
}
