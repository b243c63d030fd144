package org.backplane.mpi.core;

import java.util.Objects;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** A non-blocking collective operation. */
final class CollectiveRequest extends CoreRequest {
    private @Nullable Step step;

    CollectiveRequest(AbstractCommunicator owner, Transfer transfer, Step step) {
        super(owner, transfer, null, false);
        this.step = step;
        standFor(step.kind().verb());
    }

    @Override
    void letGo() {
        Steps.release(Objects.requireNonNull(step));
        step = null;
    }
}
