package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.backplane.memory.Span;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** An {@code MPI_Request}, with the loan of its span if that needs one. */
class NativeTransfer extends Transfer {
    long handle;
    boolean cancelAsked;

    /** The number of the last batch that had it, which keeps it from being in one twice. */
    long batch;

    /** The transfer before this one in the batch that is being tested. */
    @Nullable
    NativeTransfer earlier;

    private boolean receives;
    private @Nullable Operand operand;
    private @Nullable Span<?> span;

    /** For a transfer that lends its memory by itself. */
    NativeTransfer() {}

    NativeTransfer(long handle, Span<?> span, @Nullable Operand operand, boolean receives) {
        this.handle = handle;
        this.span = span;
        this.operand = operand;
        this.receives = receives;
    }

    /** Makes a complete transfer stand for another request of the same kind. */
    final void renew(long next, Span<?> data, @Nullable Operand lender) {
        reopen();
        handle = next;
        span = data;
        operand = lender;
        cancelAsked = false;
    }

    /** The operand of a complete transfer, which is idle. */
    final @Nullable Operand operand() {
        return operand;
    }

    /** Gives up on the request, and keeps its memory reachable. */
    void abandon(Library library, Residence residence) {
        if (span != null) {
            residence.keep(span.memory().base());
        }
        library.withHandle(handle, library.c::MPI_Request_free);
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
