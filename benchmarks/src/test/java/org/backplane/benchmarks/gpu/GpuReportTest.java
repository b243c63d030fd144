package org.backplane.benchmarks.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.backplane.benchmarks.job.Timing;
import org.junit.jupiter.api.Test;

class GpuReportTest {
    private static final Task CHAIN = new Task(Task.Kind.CHAIN, false, 0);

    @Test
    void openClMayHaveHalfOfItsPeersOverhead() {
        assertThat(GpuReport.of(Vendor.OPENCL, List.of(row(CHAIN, 108, 110))))
                .contains("1.08 (max 1.10) met", "1.08 (max 1.05) MISSED", "Targets met: 1 of 2.");
    }

    @Test
    void cudaIsJudgedBesideCOrItsPeerAsTheCaseRequires() {
        List<GpuReport.Row> rows = List.of(
                row(CHAIN, 120, 360),
                row(new Task(Task.Kind.UPLOAD, true, Task.LARGEST), 50, 90),
                row(new Task(Task.Kind.UPLOAD, false, Task.LARGEST), 102, 100));

        assertThat(GpuReport.of(Vendor.CUDA, rows))
                .contains("1.20 (max 1.10) MISSED", "3.00 (min 2.0) met", "1.80 (min 2.0) MISSED")
                .contains("1.02 (max 1.05) met", "Targets met: 2 of 4.");
    }

    private static GpuReport.Row row(Task task, double backplane, double peer) {
        return new GpuReport.Row(task, timing(100), timing(backplane), Optional.of(timing(peer)));
    }

    private static Timing timing(double nanoseconds) {
        return new Timing(0, List.of(nanoseconds));
    }
}
