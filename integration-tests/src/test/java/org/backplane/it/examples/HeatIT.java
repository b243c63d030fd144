package org.backplane.it.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.backplane.it.Installation;
import org.backplane.it.Jdk;
import org.backplane.it.Job;
import org.backplane.it.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Execution(ExecutionMode.CONCURRENT)
class HeatIT {
    /** A prime, so that no grid divides it evenly. */
    private static final int SIZE = 101;

    @TempDir
    static Path folder;

    private static Outcome alone;
    private static Path picture;

    @BeforeAll
    static void runOnOneRank() {
        picture = folder.resolve("one rank.png");
        alone = heat(picture).ranks(1).run().assertSuccess();
    }

    @ParameterizedTest(name = "{0} ranks through {1} on {2}")
    @CsvSource({
        "2, ffm, OPEN_MPI_4",
        "4, jna, OPEN_MPI_5",
        "2, ffm, MPICH_4",
        "3, jna, MPICH_5",
        "4, ffm, INTEL_MPI",
        "2, jna, STANDARD_ABI"
    })
    void theResultIsTheSameBitsEverywhere(int ranks, String ffi, Installation mpi, @TempDir Path own) {
        Path image = own.resolve("heat.png");
        Job job = heat(image).ranks(ranks).ffi(ffi).mpi(mpi).on(ffi.equals("jna") ? Jdk.oldest() : Jdk.withFfm());

        assertThat(job.run().assertSuccess().out())
                .isEqualTo(alone.out())
                .matches("checksum: [0-9a-f]{16}\nerror: .*\n");
        assertThat(image).hasSameBinaryContentAs(picture);
    }

    @Test
    void embeddedRanksGiveTheSameBits(@TempDir Path own) {
        Path image = own.resolve("heat.png");

        assertThat(heat(image)
                        .ranks(6)
                        .options("--mpi", "local")
                        .run()
                        .assertSuccess()
                        .out())
                .isEqualTo(alone.out());
        assertThat(image).hasSameBinaryContentAs(picture);
    }

    @Test
    void aFinerPlateHasAQuarterOfTheErrorAndShowsProgressOnATerminal() {
        Outcome finer = Job.of("heat", "--size", 2 * SIZE)
                .ranks(2)
                .jvmOption("-Dorg.backplane.terminal=true")
                .run()
                .assertStatus(0);

        assertThat(error(alone)).isBetween(1e-4, 2e-2);
        assertThat(error(alone) / error(finer)).isBetween(3.5, 5.0);
        assertThat(finer.lines().get(0)).isNotEqualTo(alone.lines().get(0));
        assertThat(finer.err()).containsOnlyOnce("] 50%").endsWith("] 100%\n");
    }

    @Test
    void thePictureIsBrightInTheMiddleAndDarkInTheCorner() throws IOException {
        BufferedImage image = ImageIO.read(picture.toFile());

        assertThat(image.getWidth()).isEqualTo(SIZE).isEqualTo(image.getHeight());
        assertThat(red(image, SIZE / 2, SIZE / 2)).isGreaterThan(240);
        assertThat(red(image, 0, 0)).isLessThan(10);
        assertThat(Arrays.stream(image.getRGB(0, 0, SIZE, SIZE, null, 0, SIZE)).distinct())
                .hasSizeGreaterThan(100);
    }

    @Test
    void helpIsShownOnce() {
        assertThat(Job.of("heat", "--help").ranks(2).run().assertSuccess().out())
                .containsOnlyOnce("Usage: heat")
                .doesNotContain("checksum:");
    }

    /** The steps would take hours, so a refusal that came after them would miss the deadline. */
    @ParameterizedTest
    @CsvSource({
        "--size, many, is not an int",
        "--size, 1, leaves some of the 2 ranks without a cell",
        "--size, 30000, does not fit in a rank's Java heap",
        "--image, no such folder/heat.png, cannot write no such folder/heat.png"
    })
    void aBadOptionIsRefusedOnceAndBeforeComputing(String option, String value, String complaint) {
        Outcome refused = Job.of("heat", "--steps", Integer.MAX_VALUE, option, value)
                .ranks(2)
                .options("--mpi", "local")
                .jvmOption("-Xmx256m")
                .run()
                .assertStatus(2);

        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).containsOnlyOnce(complaint).hasLineCount(1);
    }

    private static Job heat(Path image) {
        return Job.of("heat", "--size", SIZE, "--image", image);
    }

    private static double error(Outcome outcome) {
        return Double.parseDouble(outcome.lines().get(1).substring("error: ".length()));
    }

    private static int red(BufferedImage image, int x, int y) {
        return (image.getRGB(x, y) >> 16) & 0xff;
    }
}
