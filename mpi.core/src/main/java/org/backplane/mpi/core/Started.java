package org.backplane.mpi.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Requests that something must wait for before it ends. Those that are done are forgotten as more come. */
final class Started {
    private static final int FEWEST_BEFORE_SWEEP = 64;

    private final List<CoreRequest> requests = new ArrayList<>(0);
    private int sweepAt = FEWEST_BEFORE_SWEEP;

    synchronized void add(CoreRequest request) {
        if (requests.size() >= sweepAt) {
            requests.removeIf(CoreRequest::isDone);
            sweepAt = Math.max(FEWEST_BEFORE_SWEEP, 2 * requests.size());
        }
        requests.add(request);
    }

    /** Waits for them all, unless there is no point any more. Each keeps its own failure. */
    void await(BooleanSupplier pointless) {
        for (CoreRequest request : snapshot()) {
            for (long round = 0; !request.poll() && !pointless.getAsBoolean(); round++) {
                Waiting.backOff(round);
            }
        }
    }

    synchronized List<CoreRequest> snapshot() {
        return List.copyOf(requests);
    }
}
