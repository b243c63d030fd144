package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.backplane.memory.host.Block;
import org.backplane.mpi.spi.Transfer;

/** Tests requests, for one thread at a time. */
final class Poller {
    static final long PAUSE_NANOS = 20_000;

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

    /** For each handle of a batch, where its status is, or 0 if the library has not reported it. */
    private final int[] statuses = new int[BATCH];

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

    /** Waits for a transfer that nobody else polls, and naps meanwhile. */
    static Transfer await(Library library, Transfer transfer) {
        if (transfer instanceof NativeTransfer pending) {
            Poller poller = new Poller(library);
            try {
                for (poller.poll(pending); !pending.isComplete(); poller.poll(pending)) {
                    LockSupport.parkNanos(PAUSE_NANOS);
                }
            } finally {
                poller.dispose();
            }
        }
        return transfer;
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

    /**
     * Reads the array only once, because a user's other thread may change it, and a status must never reach another
     * transfer than its own.
     */
    private void pollBatch(Transfer[] transfers, int from, int to) {
        long batch = ++batches;
        int count = 0;
        NativeTransfer last = null;
        for (int position = from; position < to; position++) {
            if (transfers[position] instanceof NativeTransfer transfer
                    && !transfer.isComplete()
                    && transfer.batch != batch) {
                transfer.batch = batch;
                transfer.earlier = last;
                last = transfer;
                Library.putHandle(memory, HANDLES + count++ * handleBytes, handleBytes, transfer.handle);
            }
        }
        int code = count == 0 ? 0 : testSome(count);
        while (last != null) {
            NativeTransfer transfer = last;
            last = transfer.earlier;
            transfer.earlier = null;
            conclude(transfer, --count, code);
        }
    }

    private int testSome(int count) {
        memory.putInt(COUNT, 0);
        int code = c.MPI_Testsome(count, address + HANDLES, address + COUNT, address + INDICES, address + STATUSES);
        Arrays.fill(statuses, 0, count, 0);
        int completed = memory.getInt(COUNT);
        for (int i = 0; i < completed; i++) {
            statuses[memory.getInt(INDICES + i * Integer.BYTES)] = STATUSES + i * statusBytes;
        }
        return code;
    }

    /** Finishes the transfer at an index of the batch, if the call that gave {@code code} has completed it. */
    private void conclude(NativeTransfer transfer, int index, int code) {
        int at = statuses[index];
        if (at != 0) {
            // The error field is set only if the call has failed.
            int own = code == 0 ? 0 : memory.getInt(at + library.status.error());
            if (own == 0) {
                finish(transfer, at);
            } else {
                transfer.finish(library.failure(own));
            }
        } else if (code != 0
                && Library.getHandle(memory, HANDLES + index * handleBytes, handleBytes)
                        == library.value(Constant.MPI_REQUEST_NULL)) {
            // On an error, Open MPI also frees a request that has failed too late to be listed.
            transfer.finish(library.failure(code));
        }
    }

    private void finish(NativeTransfer transfer, int at) {
        boolean withdrawn =
                transfer.cancelAsked && library.askInt(flag -> c.MPI_Test_cancelled(address + at, flag)) != 0;
        transfer.finish(library, memory, at, withdrawn);
    }
}
