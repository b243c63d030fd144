package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.Feature;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.Window;

/** An exception that leaves a block of things that the ranks close together, and is caught. */
final class UnwindingCases extends FileTopic {
    UnwindingCases(Fixture fixture) {
        super(fixture);
    }

    /** Rank 0 gets past its closes although the others come only afterwards, and all that was to happen does. */
    @Case
    void theOtherRanksComeLate() {
        need(Feature.WINDOWS, "it makes windows");
        needRanks(2);
        inFolder(folder -> {
            int[] arrived = new int[1];
            try (Window<Integer> window = world.window(Span.of(arrived))) {
                Runnable block = () -> {
                    try (ParallelFile file = world.open(folder.resolve("data"), NEW);
                            FenceEpoch<Integer> epoch = window.fence()) {
                        file.write(ints(rank), 4L * rank);
                        epoch.put(ints(rank + 1), next, 0);
                        if (rank == 0) {
                            throw new IllegalStateException("on purpose");
                        }
                        awaitSignal(0);
                    }
                };
                if (rank == 0) {
                    Throwable[] closes =
                            expectThrown(IllegalStateException.class, block).getSuppressed();
                    expectEqual(closes.length, 2);
                    expect(closes[0].toString().contains("background"), closes[0] + " says what goes on");
                    IntStream.range(1, size).forEach(this::signal);
                } else {
                    block.run();
                }
                window.fence().close();
                expectEqual(arrived[0], previous + 1);
            }
            try (ParallelFile file = world.open(folder.resolve("data"), FileMode.READ)) {
                expectBytes(file, bytesOf(IntStream.range(0, size)));
            }
        });
    }
}
