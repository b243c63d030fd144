package org.backplane.benchmarks.gpu;

import java.util.List;
import java.util.stream.Stream;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Loops;

/** One row of the table. Only a copy has a size, and a side on the host that is an array or is page-locked. */
record Task(Kind kind, boolean array, int bytes) {
    static final int LARGEST = 64 << 20;

    enum Kind {
        LAUNCH,
        LAUNCH_AND_WAIT,
        CHAIN,
        UPLOAD,
        DOWNLOAD
    }

    static List<Task> all() {
        Stream<Task> launches =
                Stream.of(Kind.LAUNCH, Kind.LAUNCH_AND_WAIT, Kind.CHAIN).map(kind -> new Task(kind, false, 0));
        Stream<Task> copies = Stream.of(false, true)
                .flatMap(array -> Stream.of(Kind.UPLOAD, Kind.DOWNLOAD)
                        .flatMap(kind -> Stream.of(8, 1 << 20, LARGEST).map(bytes -> new Task(kind, array, bytes))));
        return Stream.concat(launches, copies).toList();
    }

    Loops loopsOf(Bench bench) {
        return switch (kind) {
            case LAUNCH -> bench::launch;
            case LAUNCH_AND_WAIT -> bench::launchAndWait;
            case CHAIN -> bench::chain;
            case UPLOAD -> iterations -> bench.upload(array, bytes, iterations);
            case DOWNLOAD -> iterations -> bench.download(array, bytes, iterations);
        };
    }

    @Override
    public String toString() {
        String host = array ? "array" : "page-locked";
        return switch (kind) {
            case LAUNCH -> "launch";
            case LAUNCH_AND_WAIT -> "launch and wait";
            case CHAIN -> "chain of " + Bench.CHAIN + " kernels";
            case UPLOAD -> host + " to device, " + Case.size(bytes);
            case DOWNLOAD -> "device to " + host + ", " + Case.size(bytes);
        };
    }
}
