package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.backplane.memory.Span;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** The request of a one-sided operation, whose status says nothing. */
final class WindowTransfer extends NativeTransfer {
    private final Span<?> span;
    private final @Nullable Operand result;
    private final int target;

    WindowTransfer(long handle, Span<?> span, @Nullable Operand result, int target) {
        super(handle, span, result, false);
        this.span = span;
        this.result = result;
        this.target = target;
    }

    /** Stands for an operation that has been completed without a request. */
    static Transfer completed(Span<?> span, int target) {
        WindowTransfer transfer = new WindowTransfer(0, span, null, target);
        transfer.describe();
        transfer.complete(false);
        return transfer;
    }

    @Override
    void finish(Library library, ByteBuffer statuses, int at, boolean withdrawn) {
        try {
            if (result != null) {
                describe();
                result.arrived(span, this);
            }
        } catch (Failure failure) {
            finish(failure);
            return;
        }
        super.finish(library, statuses, at, false);
    }

    private void describe() {
        describe(target, 0, span.count() * WireType.payload(span.type()));
    }
}
