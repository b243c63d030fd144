package org.backplane.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.benchmarks.job.Contender.ARRAY;
import static org.backplane.benchmarks.job.Contender.C;
import static org.backplane.benchmarks.job.Contender.NATIVE;
import static org.backplane.benchmarks.job.Contender.OPENMPI_ARRAY;
import static org.backplane.benchmarks.job.Contender.OPENMPI_DIRECT;

import java.util.List;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Contender;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Sample;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final Case SMALL = new Case(Operation.PING_PONG, 8);
    private static final Case LARGE = new Case(Operation.EXCHANGE, 1 << 20);
    private static final Case HUGE = new Case(Operation.EXCHANGE, 8 << 20);

    @Test
    void aRatioComparesTimesFromTheSameRound() {
        Sample c = new Sample(SMALL, C, 0, List.of(100.0, 200.0, 400.0));
        Sample java = new Sample(SMALL, NATIVE, 0, List.of(110.0, 900.0, 440.0));

        assertThat(Sample.decode(java.encode()).ratioTo(c)).isEqualTo(1.1);
    }

    @Test
    void eachSizeIsHeldToItsOwnLimit() {
        assertThat(report(
                        sample(SMALL, C, 100),
                        sample(SMALL, NATIVE, 105),
                        sample(LARGE, C, 100),
                        sample(LARGE, NATIVE, 105)))
                .contains("1.05 (max 1.10) met", "1.05 (max 1.03) MISSED");
    }

    @Test
    void theOverheadLimitFollowsThePeer() {
        assertThat(report(sample(SMALL, C, 100), sample(SMALL, NATIVE, 108), sample(SMALL, OPENMPI_DIRECT, 118)))
                .contains("1.08 (max 1.06) MISSED", "Targets met: 2 of 3.");
    }

    @Test
    void theSpeedUpIsAGeometricMeanOfLargeMessages() {
        assertThat(report(
                        sample(SMALL, C, 100),
                        sample(SMALL, ARRAY, 100),
                        sample(SMALL, OPENMPI_ARRAY, 100),
                        sample(LARGE, C, 100),
                        sample(LARGE, ARRAY, 100),
                        sample(LARGE, OPENMPI_ARRAY, 200),
                        sample(HUGE, C, 100),
                        sample(HUGE, ARRAY, 100),
                        sample(HUGE, OPENMPI_ARRAY, 800)))
                .contains("4.00 (min 2.8) met");
    }

    @Test
    void anyAllocationMissesItsTarget() {
        assertThat(report(sample(LARGE, C, 100), new Sample(LARGE, NATIVE, 0.2, List.of(100.0))))
                .contains("1 at 1 MiB (max 0) MISSED");
    }

    @Test
    void aFamilyIsHeldToCFrom16KiBAndToThePeerAtAnySize() {
        Case small = new Case(Operation.PUT, 8);
        Case medium = new Case(Operation.PUT, 16 << 10);
        assertThat(report(
                        sample(small, C, 100),
                        sample(small, NATIVE, 300),
                        sample(small, OPENMPI_DIRECT, 200),
                        sample(medium, C, 100),
                        sample(medium, NATIVE, 120),
                        sample(medium, OPENMPI_DIRECT, 150)))
                .contains(" 3.00 ", "**1.50**", "**1.20**", " 0.80 ", "Targets met: 3 of 5.");
    }

    @Test
    void aFamilyThatCLacksShowsItsTime() {
        assertThat(report(new Sample(new Case(Operation.OBJECTS, 8), ARRAY, 512, List.of(2500.0))))
                .contains("2.5 us", " 512 ", "Targets met: 0 of 0.");
    }

    private static Sample sample(Case measured, Contender contender, double nanoseconds) {
        return new Sample(measured, contender, 0, List.of(nanoseconds));
    }

    private static String report(Sample... samples) {
        return Report.of(new Results(Configuration.FFM, "a test", List.of(samples)));
    }
}
