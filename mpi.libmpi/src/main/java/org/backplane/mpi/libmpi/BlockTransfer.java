package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.backplane.memory.host.Block;
import org.backplane.mpi.spi.Failure;

/** A request whose only memory is a block of ours, which goes back when it completes. */
final class BlockTransfer extends NativeTransfer {
    private final Block block;
    private long made;

    BlockTransfer(Library library, long bytes, Starter starter) {
        this.block = Operand.borrow(library.access, Math.max(bytes, Long.BYTES));
        try {
            handle = library.askHandle(request -> starter.start(block, request));
        } catch (Failure refusal) {
            block.giveBack();
            throw refusal;
        }
    }

    /** The handle that the library has left at the start of the block. */
    long made() {
        return made;
    }

    @Override
    void finish(Library library, ByteBuffer statuses, int at, boolean withdrawn) {
        made = Library.getHandle(library.access.ffi().view(block.address(), Long.BYTES), 0, library.handleBytes);
        block.giveBack();
        complete(false);
    }

    @Override
    void finish(Failure failure) {
        block.giveBack();
        fail(failure);
    }

    @Override
    void abandon(Library library, Residence residence) {
        // The block is never freed, and the request may be that of a collective call, which must not be.
    }

    /** A C call that stores a request. */
    @FunctionalInterface
    interface Starter {
        int start(Block block, long request);
    }
}
