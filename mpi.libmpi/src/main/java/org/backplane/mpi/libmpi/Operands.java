package org.backplane.mpi.libmpi;

import java.util.ArrayList;
import java.util.List;
import org.backplane.memory.Span;
import org.backplane.memory.host.HostAccess;

/** The spans of one side of a {@code w} form, each lent by itself. */
final class Operands {
    private final HostAccess access;
    private final List<Operand> operands = new ArrayList<>(0);
    private long[] addresses = {};

    Operands(HostAccess access) {
        this.access = access;
    }

    /**
     * Lends the spans with their contents, since MPI does not say how much has arrived, and gives their addresses, in
     * an array that may be longer.
     */
    long[] lend(List<Span<?>> spans) {
        while (operands.size() < spans.size()) {
            operands.add(new Operand(access));
        }
        if (addresses.length < spans.size()) {
            addresses = new long[spans.size()];
        }
        for (int i = 0; i < spans.size(); i++) {
            addresses[i] = operands.get(i).lend(spans.get(i), spans.get(i).count(), true);
        }
        return addresses;
    }

    void refill(List<Span<?>> spans) {
        for (int i = 0; i < spans.size(); i++) {
            operands.get(i).refill(spans.get(i), spans.get(i).count());
        }
    }

    void written(List<Span<?>> spans) {
        for (int i = 0; i < spans.size(); i++) {
            operands.get(i).written(spans.get(i), 0, spans.get(i).count());
        }
    }

    void end(List<Span<?>> spans) {
        for (int i = 0; i < Math.min(spans.size(), operands.size()); i++) {
            operands.get(i).end(spans.get(i));
        }
    }

    void dispose() {
        for (int i = 0; i < operands.size(); i++) {
            operands.get(i).dispose();
        }
    }
}
