package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.backplane.memory.host.Block;
import org.backplane.mpi.spi.Transfer;

/** Tests requests, for one thread at a time. */
final class Poller {
    /** The most requests in one call. */
    private static final int BATCH = 256;

    // Where the arguments are in the block.
    private static final int COUNT = 0;
    private static final int HANDLES = Long.BYTES;
    private static final int INDICES = HANDLES + BATCH * Long.BYTES;
    private static final int STATUSES = INDICES + BATCH * Integer.BYTES;

    private final Library library;
    private final Functions c;
    private final Block block;
    private final ByteBuffer memory;
    private final long address;
    private final int handleBytes;
    private final int statusBytes;

    /** For each handle of a batch, the position of its transfer. */
    private final int[] positions = new int[BATCH];

    private long batches;

    Poller(Library library) {
        this.library = library;
        this.c = library.c;
        this.handleBytes = library.handleBytes;
        this.statusBytes = library.status.bytes();
        this.block = library.access.borrow(STATUSES + (long) BATCH * statusBytes);
        this.memory = block.buffer();
        this.address = block.address();
    }

    void poll(NativeTransfer transfer) {
        Library.putHandle(memory, HANDLES, handleBytes, transfer.handle);
        int code = c.MPI_Test(address + HANDLES, address + COUNT, address + STATUSES);
        if (code != 0) {
            transfer.finish(library.failure(code));
        } else if (memory.getInt(COUNT) != 0) {
            finish(transfer, STATUSES);
        }
    }

    void poll(Transfer[] transfers, int from, int to) {
        for (int start = from; start < to; start += BATCH) {
            pollBatch(transfers, start, Math.min(start + BATCH, to));
        }
    }

    void dispose() {
        block.giveBack();
    }

    private void pollBatch(Transfer[] transfers, int from, int to) {
        long batch = ++batches;
        int count = 0;
        for (int position = from; position < to; position++) {
            NativeTransfer transfer = transfers[position] instanceof NativeTransfer own ? own : null;
            if (transfer != null && !transfer.isComplete() && transfer.batch != batch) {
                transfer.batch = batch;
                Library.putHandle(memory, HANDLES + count * handleBytes, handleBytes, transfer.handle);
                positions[count++] = position;
            }
        }
        if (count == 0) {
            return;
        }
        memory.putInt(COUNT, 0);
        int code = c.MPI_Testsome(count, address + HANDLES, address + COUNT, address + INDICES, address + STATUSES);
        int completed = memory.getInt(COUNT);
        for (int i = 0; i < completed; i++) {
            NativeTransfer transfer = (NativeTransfer) transfers[positions[memory.getInt(INDICES + i * Integer.BYTES)]];
            int at = STATUSES + i * statusBytes;
            // The error field is set only if the call has failed.
            int own = code == 0 ? 0 : memory.getInt(at + library.status.error());
            if (own == 0) {
                finish(transfer, at);
            } else {
                transfer.finish(library.failure(own));
            }
        }
        if (code != 0) {
            failUnreported(transfers, count, code);
        }
    }

    /** On an error, Open MPI also frees a request that has failed too late to be listed. */
    private void failUnreported(Transfer[] transfers, int count, int code) {
        for (int i = 0; i < count; i++) {
            NativeTransfer transfer = (NativeTransfer) transfers[positions[i]];
            long handle = Library.getHandle(memory, HANDLES + i * handleBytes, handleBytes);
            if (!transfer.isComplete() && handle == library.value(Constant.MPI_REQUEST_NULL)) {
                transfer.finish(library.failure(code));
            }
        }
    }

    private void finish(NativeTransfer transfer, int at) {
        boolean withdrawn =
                transfer.cancelAsked && library.askInt(flag -> c.MPI_Test_cancelled(address + at, flag)) != 0;
        transfer.finish(library, memory, at, withdrawn);
    }
}
