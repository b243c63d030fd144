package org.backplane.mpi.libmpi;

import java.util.function.Consumer;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.host.Loan;
import org.backplane.memory.spi.DeviceMemory;
import org.backplane.memory.spi.Memory;
import org.backplane.memory.spi.SelectedMemory;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** One buffer argument of a call: a {@link Loan} that counts in elements and fails in MPI's terms. */
final class Operand {
    private final Loan loan;

    /** The datatype of a selection that is lent with its gaps. */
    private Datatypes.@Nullable Lease spread;

    Operand(HostAccess access) {
        this.loan = new Loan(access);
    }

    /** Lends the first {@code count} elements, with their contents if {@code filled}, and returns their address. */
    long lend(Span<?> span, long count, boolean filled) {
        return span.address() != 0 ? span.address() : begin(span, count, filled);
    }

    /** As {@link #lend(Span, long, boolean)} for a message, which may go straight to or from a device. */
    long lend(Span<?> span, long count, boolean filled, DeviceReach devices) {
        return span.address() != 0 ? span.address() : beginMessage(span, count, filled, devices);
    }

    boolean isCopy() {
        return loan.isCopy();
    }

    /**
     * Lends all of a message. A selection keeps its gaps where that is quicker than packing it, so the call must take
     * {@link #count} and {@link #type}.
     *
     * @param apart whether the span is sure not to overlap another in the call
     */
    long lendMessage(Span<?> span, boolean filled, boolean apart, Library library) {
        if (span.address() != 0) {
            return span.address();
        }
        if (apart
                && span.memory() instanceof SelectedMemory selected
                && (filled || !library.spills)
                && Datatypes.suitsMessage(span, selected)) {
            long base = beginInPlace(span, selected.whole());
            if (base != 0 && (base + selected.origin()) % span.type().alignment() == 0) {
                spread = library.datatypes.lease(selected.layout());
                return base + selected.origin();
            }
            loan.end(span);
        }
        return lend(span, span.count(), filled, library.devices);
    }

    /** The count for a message that has been lent, given that of its packed form. */
    int count(int packed) {
        return spread == null ? packed : 1;
    }

    long type(long packed) {
        return spread == null ? packed : spread.handle();
    }

    void written(Span<?> span, long first, long count) {
        int size = span.type().bytes();
        try {
            loan.written(span, first * size, count * size);
        } catch (RuntimeException e) {
            throw inaccessible(span, e);
        }
    }

    /** Makes a message visible in the span that has received it. */
    void arrived(Span<?> span, Envelope message) {
        if (span.address() == 0 && loan.isCopy()) {
            written(span, 0, Math.min(span.count(), WireType.elements(span.type(), message.bytes())));
        }
    }

    void end(Span<?> span) {
        if (span.address() == 0) {
            loan.end(span);
            if (spread != null) {
                spread.close();
                spread = null;
            }
        }
    }

    void dispose() {
        loan.dispose();
    }

    /** Brings a copy that is lent up to date. */
    void refill(Span<?> span, long count) {
        try {
            loan.refill(span, count * span.type().bytes());
        } catch (RuntimeException e) {
            throw inaccessible(span, e);
        }
    }

    /** Does some work with a copy of a span, for a call whose in-place form cannot be used. */
    static void withCopy(HostAccess access, Span<?> data, Consumer<Span<?>> work) {
        Block block = borrow(access, data.bytes());
        try {
            try {
                Memory.copyRetained(data.memory(), data.offset(), block, 0, data.bytes());
            } catch (RuntimeException e) {
                throw inaccessible(data, e);
            }
            work.accept(Span.of(block, ElementType.BYTE).slice(0, data.bytes()).as(data.type()));
        } finally {
            block.giveBack();
        }
    }

    static Block borrow(HostAccess access, long bytes) {
        try {
            return access.borrow(bytes);
        } catch (OutOfMemoryError e) {
            throw new Failure(ErrorClass.RESOURCE, String.valueOf(e.getMessage()), e);
        }
    }

    /** Refuses two buffers that share memory, which only their addresses may show. */
    static void checkApart(long send, long sendBytes, long receive, long receiveBytes) {
        if (Math.max(send, receive) < Math.min(send + sendBytes, receive + receiveBytes)) {
            throw Failure.overlap();
        }
    }

    private long beginMessage(Span<?> span, long count, boolean filled, DeviceReach devices) {
        long address;
        try {
            address = devices.address(span);
        } catch (RuntimeException e) {
            throw inaccessible(span, e);
        }
        return address != 0 ? address : begin(span, count, filled);
    }

    private long beginInPlace(Span<?> span, Memory whole) {
        try {
            return loan.beginInPlace(whole, span.bytes());
        } catch (RuntimeException e) {
            throw inaccessible(span, e);
        }
    }

    private long begin(Span<?> span, long count, boolean filled) {
        try {
            return loan.begin(span, count * span.type().bytes(), filled);
        } catch (RuntimeException e) {
            throw inaccessible(span, e);
        } catch (OutOfMemoryError e) {
            throw new Failure(ErrorClass.RESOURCE, String.valueOf(e.getMessage()), e);
        }
    }

    static Failure inaccessible(Span<?> span, RuntimeException cause) {
        String trouble = span.memory().storage() instanceof DeviceMemory
                ? "cannot be reached"
                : "is closed, or belongs to another thread";
        return new Failure(ErrorClass.BUFFER, "the span of " + span + " " + trouble + ": " + cause.getMessage(), cause);
    }
}
