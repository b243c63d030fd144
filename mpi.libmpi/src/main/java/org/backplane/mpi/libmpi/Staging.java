package org.backplane.mpi.libmpi;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.memory.spi.Memory;
import org.backplane.memory.spi.OwnedMemory;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WindowHandle;
import org.jspecify.annotations.Nullable;

/**
 * Lends spans to the one-sided operations of an epoch, and holds them until those complete. Short copies are packed
 * into blocks. It is for one thread at a time, and allocates nothing once it has served the same operations before.
 */
final class Staging {
    private static final int BLOCK_BYTES = 1 << 16;
    private static final int PACK_BELOW = 2048;
    private static final int ALIGNMENT = 16;

    /** What holding a span counts for, apart from its copy. */
    private static final int ENTRY_BYTES = 64;

    private static final int KEPT_ENTRIES = 1024;

    /** How many of the newest entries are searched for memory that is retained already. */
    private static final int RECENT = 4;

    private static final int NOBODY = -2;

    private final Library library;
    private final List<Block> blocks = new ArrayList<>(1);

    /** The first {@link #used} hold a span each. */
    private final ArrayList<Entry> entries = new ArrayList<>();

    private int used;

    /** The bytes that are taken in the last block. */
    private long filled;

    private long held;

    /** The target of all operations, or {@link #NOBODY}, or {@link WindowHandle#ALL} if they have several. */
    private int pending = NOBODY;

    Staging(Library library) {
        this.library = library;
    }

    /** The bytes that completing all operations would give back. */
    long held() {
        return held;
    }

    /**
     * The address at which an operation reads a span, or with {@code written} fills it; a copy's, with {@code apart}.
     */
    long lend(Span<?> span, int target, boolean written, boolean apart) {
        pending = pending == NOBODY || pending == target ? target : WindowHandle.ALL;
        long address = apart ? 0 : library.access.address(span);
        if (address == 0) {
            return apart || span.bytes() < PACK_BELOW ? pack(span, target, written) : loan(span, target, written);
        }
        if (!isHeld(span.memory())) {
            hold(span);
        }
        return address;
    }

    /** Keeps the result that was lent last from being copied back, since its operation has failed. */
    void discardResult(@Nullable Span<?> result) {
        if (used > 0 && entries.get(used - 1).span == result) {
            entries.get(used - 1).awaited = NOBODY;
        }
    }

    /** Delivers the results from one target or all, whose operations are complete. One that fails spoils no other. */
    void complete(int target) {
        Failure first = null;
        boolean all = target == WindowHandle.ALL || target == pending;
        for (int i = 0; i < used; i++) {
            Entry entry = entries.get(i);
            if (entry.awaited != NOBODY && (all || entry.awaited == target)) {
                Failure failure = entry.deliver();
                first = first == null ? failure : first;
            }
        }
        if (all) {
            reset();
        }
        if (first != null) {
            throw first;
        }
    }

    /** Forgets all that is lent, without releasing it, and returns what must stay reachable. */
    List<Object> abandon() {
        List<Object> kept = new ArrayList<>();
        entries.subList(0, used)
                .forEach(entry ->
                        kept.add(Objects.requireNonNull(entry.span).memory().base()));
        if (pending == NOBODY) {
            dispose();
        }
        entries.clear();
        blocks.clear();
        used = 0;
        reset();
        return kept;
    }

    /** Gives back the working memory, when nothing is lent. */
    void dispose() {
        blocks.forEach(Block::giveBack);
        blocks.clear();
    }

    static void retain(Span<?> span) {
        if (!span.memory().retain()) {
            throw new Failure(
                    ErrorClass.BUFFER, "the span of " + span + " is closed; close memory only after its last use");
        }
    }

    static Block borrow(Library library, long bytes) {
        try {
            return library.access.borrow(bytes);
        } catch (OutOfMemoryError e) {
            throw new Failure(ErrorClass.RESOURCE, "the system refused " + bytes + " bytes of memory; ask for less", e);
        }
    }

    static Failure failure(Span<?> span, RuntimeException cause) {
        return cause instanceof Failure known ? known : Operand.inaccessible(span, cause);
    }

    private boolean isHeld(Memory memory) {
        for (int i = used - 1; i >= 0 && i >= used - RECENT; i--) {
            Span<?> span = entries.get(i).span;
            if (span != null && span.memory().base() == memory.base()) {
                return !(memory instanceof OwnedMemory owned) || owned.isOpen();
            }
        }
        return false;
    }

    private Entry hold(Span<?> span) {
        retain(span);
        if (used == entries.size()) {
            entries.add(new Entry());
        }
        Entry entry = entries.get(used++);
        entry.span = span;
        held += ENTRY_BYTES;
        return entry;
    }

    private long loan(Span<?> span, int target, boolean written) {
        Entry entry = hold(span);
        Operand operand = entry.operand != null ? entry.operand : new Operand(library.access);
        entry.operand = operand;
        long address = operand.lend(span, span.count(), !written);
        entry.awaited = written ? target : NOBODY;
        held += operand.isCopy() ? span.bytes() : 0;
        return address;
    }

    private long pack(Span<?> span, int target, boolean written) {
        long bytes = (span.bytes() + ALIGNMENT - 1) & -ALIGNMENT;
        if (blocks.isEmpty() || filled + bytes > BLOCK_BYTES) {
            blocks.add(borrow(library, Math.max(bytes, BLOCK_BYTES)));
            filled = 0;
        }
        Block block = blocks.get(blocks.size() - 1);
        long offset = filled;
        filled += bytes;
        held += bytes;
        if (written) {
            Entry entry = hold(span);
            entry.block = block;
            entry.offset = offset;
            entry.awaited = target;
        } else {
            try {
                Memory.copy(span.memory(), span.offset(), block, offset, span.bytes());
            } catch (RuntimeException e) {
                throw failure(span, e);
            }
        }
        return block.address() + offset;
    }

    private void reset() {
        for (int i = 0; i < used; i++) {
            entries.get(i).release();
        }
        if (entries.size() > KEPT_ENTRIES) {
            entries.subList(KEPT_ENTRIES, entries.size()).clear();
            entries.trimToSize();
        }
        while (blocks.size() > 1 || (blocks.size() == 1 && blocks.get(0).bytes() > BLOCK_BYTES)) {
            blocks.remove(blocks.size() - 1).giveBack();
        }
        used = 0;
        filled = 0;
        held = 0;
        pending = NOBODY;
    }

    /** A retained span, and its copy if it has one: in a block, or with the operand. */
    private static final class Entry {
        @Nullable
        Span<?> span;

        @Nullable
        Operand operand;

        @Nullable
        Block block;

        long offset;

        /** The target from which a result has yet to be copied back. */
        int awaited = NOBODY;

        @Nullable
        Failure deliver() {
            Span<?> result = Objects.requireNonNull(span);
            awaited = NOBODY;
            try {
                if (block != null) {
                    Memory.copyRetained(block, offset, result.memory(), result.offset(), result.bytes());
                } else {
                    Objects.requireNonNull(operand).written(result, 0, result.count());
                }
                return null;
            } catch (RuntimeException e) {
                return failure(result, e);
            }
        }

        void release() {
            Span<?> lent = Objects.requireNonNull(span);
            if (operand != null) {
                operand.end(lent);
                operand.dispose();
            }
            lent.memory().release();
            span = null;
            block = null;
        }
    }
}
