package org.backplane.memory.host;

import org.backplane.ffi.ArrayPinning;
import org.backplane.memory.Span;
import org.backplane.memory.spi.ArrayMemory;
import org.backplane.memory.spi.BufferMemory;
import org.backplane.memory.spi.Memory;
import org.backplane.memory.spi.Primitive;
import org.jspecify.annotations.Nullable;

/**
 * Lends one span at a time to C, in the cheapest way that is safe: at its own address, pinned, or as a copy. A loan is
 * for one thread at a time, and is meant to be reused, which allocates nothing.
 *
 * <p>The caller keeps the span's memory retained from {@link #begin} to {@link #end}, and passes the span to each step,
 * so that an idle loan holds on to nothing of the user's.
 */
public final class Loan {
    /** Below this size a copy is faster than a pin. */
    private static final int PIN_FROM = 2048;

    /** A block up to this size stays with the loan, which saves a visit to the pool. */
    private static final int KEEP_UP_TO = 16384;

    private final HostAccess access;
    private @Nullable Block block;
    private @Nullable ArrayPinning pinning;
    private boolean copied;

    /** The address of the array's element 0 while it is pinned, else 0. */
    private long pinned;

    public Loan(HostAccess access) {
        this.access = access;
    }

    /**
     * Lends the first {@code bytes} bytes of a span.
     *
     * @param filled whether C must find the span's contents there, or will only write
     * @return the address for C, which is never 0
     * @throws IllegalStateException if the span is a buffer whose arena has been closed
     */
    public long begin(Span<?> span, long bytes, boolean filled) {
        Block copy = block;
        if (copy != null
                && bytes <= copy.bytes()
                && span.memory() instanceof ArrayMemory array
                && (filled ? array.copyFew(span.offset(), bytes, copy.buffer(), true) : bytes < PIN_FROM)) {
            copied = true;
            return copy.address();
        }
        if (copy != null && bytes == 0) {
            return copy.address();
        }
        long address = access.address(span);
        return address != 0 ? address : pinOrCopy(span, bytes, filled);
    }

    /**
     * Lends memory only if that takes no copy, to C that will use {@code bytes} of it and needs no alignment.
     *
     * @return the address of the memory's first byte, or 0 if no loan has begun
     */
    public long beginInPlace(Memory memory, long bytes) {
        long address = access.address(memory);
        return address != 0 || bytes < PIN_FROM ? address : pin(memory, bytes);
    }

    /** Whether C has been given a copy, so that what it writes needs {@link #written}. */
    public boolean isCopy() {
        return copied;
    }

    /** Gives C the present contents of a span that stays lent from one use to the next. */
    public void refill(Span<?> span, long bytes) {
        Block copy = block;
        if (copied && copy != null) {
            Memory.copyRetained(span.memory(), span.offset(), copy, 0, bytes);
        }
    }

    /** Makes bytes that C has written, counted from the start of the span, visible in it. */
    public void written(Span<?> span, long offset, long bytes) {
        Block copy = block;
        if (!copied || copy == null) {
            return;
        }
        if (offset != 0
                || !(span.memory() instanceof ArrayMemory array)
                || !array.copyFew(span.offset(), bytes, copy.buffer(), false)) {
            Memory.copyRetained(copy, offset, span.memory(), span.offset() + offset, bytes);
        }
    }

    /** Ends the loan of a span, which C no longer uses. It does nothing if no loan has begun. */
    public void end(Span<?> span) {
        end(span.memory());
    }

    /** As {@link #end(Span)}, after {@link #beginInPlace}. */
    public void end(Memory memory) {
        if (copied) {
            copied = false;
            if (block != null && block.bytes() > KEEP_UP_TO) {
                dispose();
            }
        } else if (pinned != 0 && pinning != null) {
            pinning.unpin(memory.base(), pinned);
            pinned = 0;
        }
    }

    /** Gives back the working memory of an idle loan. */
    public void dispose() {
        if (block != null) {
            block.giveBack();
            block = null;
        }
    }

    private long pinOrCopy(Span<?> span, long bytes, boolean filled) {
        Memory memory = span.memory();
        if (bytes >= PIN_FROM && pin(memory, bytes) != 0) {
            if (span.addressIn(pinned) != 0) {
                return pinned + span.offset();
            }
            end(memory);
        }
        Block copy = block;
        if (copy == null || copy.bytes() < bytes) {
            dispose();
            copy = access.borrow(bytes);
            block = copy;
        }
        copied = true;
        if (filled) {
            Memory.copyRetained(memory, span.offset(), copy, 0, bytes);
        } else if (memory.storage() instanceof BufferMemory) {
            // A closed arena must be noticed now, before a message is consumed for it.
            Memory.copyRetained(
                    memory, span.offset(), copy, 0, Math.min(bytes, span.type().bytes()));
        }
        return copy.address();
    }

    private long pin(Memory memory, long bytes) {
        // C could put a value other than 0 or 1 in a boolean array, on which compiled Java misbehaves.
        if (!(memory instanceof ArrayMemory array) || array.unit() == Primitive.BOOLEAN) {
            return 0;
        }
        if (pinning == null) {
            pinning = access.pinning(bytes);
            if (pinning == null) {
                return 0;
            }
        }
        pinned = pinning.pin(array.base());
        return pinned;
    }
}
