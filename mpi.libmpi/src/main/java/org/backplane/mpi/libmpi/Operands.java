package org.backplane.mpi.libmpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.backplane.memory.Span;
import org.backplane.memory.host.HostAccess;

/** The spans of one side of a {@code w} form, each lent by itself. */
final class Operands {
    private final HostAccess access;
    private final List<Operand> operands = new ArrayList<>(0);

    Operands(HostAccess access) {
        this.access = access;
    }

    /** Lends the spans with their contents, since MPI does not say how much has arrived, and gives their addresses. */
    long[] lend(List<Span<?>> spans) {
        while (operands.size() < spans.size()) {
            operands.add(new Operand(access));
        }
        long[] addresses = new long[spans.size()];
        Arrays.setAll(
                addresses, i -> operands.get(i).lend(spans.get(i), spans.get(i).count(), true));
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
        operands.forEach(Operand::dispose);
    }
}
