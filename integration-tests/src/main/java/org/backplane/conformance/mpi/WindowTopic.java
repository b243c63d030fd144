package org.backplane.conformance.mpi;

import org.backplane.memory.Span;
import org.backplane.mpi.Feature;

/** What the cases about windows share. */
abstract class WindowTopic extends Topic {
    WindowTopic(Fixture fixture) {
        super(fixture);
    }

    final void needWindows() {
        need(Feature.WINDOWS, "it makes windows");
    }

    static int[] values(Span<Integer> span) {
        int[] values = new int[(int) span.count()];
        span.copyTo(Span.of(values));
        return values;
    }
}
