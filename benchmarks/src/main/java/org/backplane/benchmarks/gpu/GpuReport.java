package org.backplane.benchmarks.gpu;

import java.util.List;
import java.util.Optional;
import org.backplane.benchmarks.Scorecard;
import org.backplane.benchmarks.Table;
import org.backplane.benchmarks.job.Timing;

/** A device's figures beside their targets, as Markdown. */
final class GpuReport {
    private static final double MOST = 1.10;
    private static final double MOST_FOR_PAGE_LOCKED = 1 / 0.95;
    private static final double SPEED_UP = 2;

    private final Vendor vendor;
    private final Scorecard score = new Scorecard();

    /** The timings of one task. The peer's is empty if it could not be loaded. */
    record Row(Task task, Timing c, Timing backplane, Optional<Timing> peer) {}

    private GpuReport(Vendor vendor) {
        this.vendor = vendor;
    }

    static String of(Vendor vendor, List<Row> rows) {
        return new GpuReport(vendor).text(rows);
    }

    private String text(List<Row> rows) {
        Table<Row> table = new Table<>(rows);
        table.column("Case", row -> row.task.toString());
        table.column("C", row -> Scorecard.duration(row.c.time()));
        table.column("Backplane / C", this::besideC);
        table.column(vendor.peer + " / C", row -> Scorecard.number(row.peer.map(peer -> peer.ratioTo(row.c))));
        if (vendor == Vendor.OPENCL) {
            table.column("Half of JOCL's overhead", this::halfOfOverhead);
        } else {
            table.column("JCuda / Backplane", this::speedUp);
        }
        table.column("Bytes allocated", row -> String.valueOf((long) Math.ceil(row.backplane.allocated())));
        return table + "\n" + score;
    }

    private String besideC(Row row) {
        double ratio = row.backplane.ratioTo(row.c);
        if (vendor == Vendor.OPENCL || row.task.bytes() == 0) {
            return score.atMost(ratio, MOST);
        }
        return row.task.bytes() == Task.LARGEST && !row.task.array()
                ? score.atMost(ratio, MOST_FOR_PAGE_LOCKED)
                : Scorecard.number(Optional.of(ratio));
    }

    /** Only where little is copied: elsewhere the peer's overhead is less than the noise. */
    private String halfOfOverhead(Row row) {
        return row.peer
                .filter(peer -> row.task.bytes() <= Long.BYTES)
                .map(peer -> score.atMost(row.backplane.ratioTo(row.c), 1 + (peer.ratioTo(row.c) - 1) / 2))
                .orElse("");
    }

    private String speedUp(Row row) {
        Optional<Double> ratio = row.peer.map(peer -> peer.ratioTo(row.backplane));
        boolean hasTarget =
                row.task.kind() == Task.Kind.CHAIN || (row.task.array() && row.task.bytes() == Task.LARGEST);
        return hasTarget && ratio.isPresent() ? score.atLeast(ratio.get(), SPEED_UP) : Scorecard.number(ratio);
    }
}
