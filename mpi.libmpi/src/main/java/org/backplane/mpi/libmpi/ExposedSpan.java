package org.backplane.mpi.libmpi;

import java.util.List;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.memory.host.Loan;
import org.jspecify.annotations.Nullable;

/** A user's span that is open to other ranks: at its own address, pinned, or through a {@link Mirror}. */
final class ExposedSpan implements Backing {
    private final Span<?> span;
    private final Loan loan;
    private final long address;
    private final boolean indirect;
    private @Nullable Block copy;
    private @Nullable Mirror mirror;

    /** Retains the span. */
    ExposedSpan(Library library, Span<?> span) {
        this.span = span;
        this.loan = new Loan(library.access);
        Staging.retain(span);
        try {
            long inPlace = span.addressIn(loan.beginInPlace(span.memory(), span.bytes()));
            this.indirect = span.count() > 0 && library.access.address(span) == 0;
            this.address = inPlace != 0 ? inPlace : mirror(library);
        } catch (RuntimeException e) {
            release();
            throw Staging.failure(span, e);
        }
    }

    long address() {
        return address;
    }

    /** Whether a result that goes to this span may get there only when its operation has completed. */
    boolean isIndirect() {
        return indirect;
    }

    @Override
    public void reconcile() {
        if (mirror != null) {
            try {
                mirror.reconcile();
            } catch (RuntimeException e) {
                throw Staging.failure(span, e);
            }
        }
    }

    @Override
    public void release() {
        loan.end(span);
        span.memory().release();
        if (copy != null) {
            copy.giveBack();
        }
    }

    @Override
    public List<Object> abandon() {
        return List.of(span.memory().base());
    }

    private long mirror(Library library) {
        loan.end(span);
        Block block = Staging.borrow(library, span.bytes());
        copy = block;
        mirror = new Mirror(span, block);
        return block.address();
    }
}
