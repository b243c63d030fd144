package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.backplane.memory.Span;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Request}, with the loan of its span if that needs one. */
final class NativeTransfer extends Transfer {
    final long handle;
    boolean cancelAsked;

    /** The number of the last batch that had it, which keeps it from being in one twice. */
    long batch;

    /** The transfer before this one in the batch that is being tested. */
    @Nullable
    NativeTransfer earlier;

    private final boolean receives;
    private final @Nullable Operand operand;
    private @Nullable Span<?> span;

    NativeTransfer(long handle, Span<?> span, @Nullable Operand operand, boolean receives) {
        this.handle = handle;
        this.span = span;
        this.operand = operand;
        this.receives = receives;
    }

    /** What must stay reachable while the library has the span. */
    Object memory() {
        return span == null ? this : span.memory().base();
    }

    /** Completes the transfer from the status at {@code at}. */
    void finish(Library library, ByteBuffer statuses, int at, boolean withdrawn) {
        if (receives && !withdrawn) {
            library.describe(statuses, at, this);
            if (span != null) {
                try {
                    library.checkFits(span, this);
                    if (operand != null) {
                        operand.arrived(span, this);
                    }
                } catch (Failure failure) {
                    finish(failure);
                    return;
                }
            }
        }
        endLoan();
        complete(withdrawn);
    }

    void finish(Failure failure) {
        endLoan();
        fail(failure);
    }

    private void endLoan() {
        if (operand != null && span != null) {
            operand.end(span);
            operand.dispose();
        }
        span = null;
    }
}
