package org.backplane.mpi.local;

import java.util.List;
import java.util.stream.Collectors;
import org.backplane.mpi.spi.Transfer;

/** The condition that one of a range of transfers has finished. */
record AnyTask(List<Transfer> transfers) implements Condition {
    @Override
    public boolean isMet() {
        for (Transfer transfer : transfers) {
            if (transfer instanceof Task task && task.isMet()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void advance(Effort effort) {
        for (Transfer transfer : transfers) {
            if (transfer instanceof Task task) {
                task.advance(effort);
            }
        }
    }

    @Override
    public String describe() {
        return transfers.stream()
                .filter(Task.class::isInstance)
                .map(transfer -> ((Task) transfer).describe())
                .distinct()
                .collect(Collectors.joining(", or "));
    }
}
