package org.backplane.gpu.core;

import org.backplane.gpu.spi.Context;
import org.backplane.gpu.spi.Steps;
import org.backplane.memory.host.Loan;
import org.backplane.memory.spi.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Moves bytes between the host and a device, for one thread at a time, and waits until they have arrived. What the
 * device cannot reach goes through two page-locked chunks: the processor works on one while the device copies the
 * other.
 */
final class Ferry {
    private static final int CHUNK_BYTES = 2 << 20;

    private final Site site;
    private final Context context;
    private final Lane lane;
    private final Loan loan;
    private final @Nullable PageLocked[] chunks = new PageLocked[2];

    Ferry(Site site, Context context) {
        this.site = site;
        this.context = context;
        this.lane = new Lane(context.queue());
        this.loan = new Loan(site.access);
    }

    void copy(Steps.Direction direction, long device, Memory host, long offset, long bytes) {
        long base = PageLocked.addressOf(host, context);
        try {
            if (base == 0 && site.info.traits().integrated()) {
                base = loan.beginInPlace(host, bytes);
            }
            if (direction == Steps.Direction.TO_DEVICE) {
                if (base == 0) {
                    upload(device, host, offset, bytes);
                } else {
                    lane.copy(direction, base + offset, device, bytes);
                }
            } else if (base == 0) {
                download(device, host, offset, bytes);
            } else {
                lane.copy(direction, device, base + offset, bytes);
            }
        } finally {
            try {
                lane.await();
            } finally {
                loan.end(host);
            }
        }
    }

    void copyWithin(long from, long to, long bytes) {
        lane.copy(Steps.Direction.WITHIN_DEVICE, from, to, bytes);
        lane.await();
    }

    void clear(long address, long bytes) {
        lane.fill(address, 0, 1, bytes);
        lane.await();
    }

    void close() {
        site.quietly(lane::close);
        for (PageLocked chunk : chunks) {
            if (chunk != null) {
                site.quietly(chunk::close);
            }
        }
    }

    private void upload(long device, Memory host, long offset, long bytes) {
        for (long done = 0; done < bytes; done += CHUNK_BYTES) {
            long piece = Math.min(CHUNK_BYTES, bytes - done);
            PageLocked chunk = chunk(done);
            Memory.copyRetained(host, offset + done, chunk, 0, piece);
            lane.await();
            lane.copy(Steps.Direction.TO_DEVICE, chunk.address(), device + done, piece);
        }
    }

    private void download(long device, Memory host, long offset, long bytes) {
        fetch(device, 0, bytes);
        for (long done = 0; done < bytes; done += CHUNK_BYTES) {
            lane.await();
            if (done + CHUNK_BYTES < bytes) {
                fetch(device, done + CHUNK_BYTES, bytes);
            }
            Memory.copyRetained(chunk(done), 0, host, offset + done, Math.min(CHUNK_BYTES, bytes - done));
        }
    }

    private void fetch(long device, long start, long end) {
        lane.copy(Steps.Direction.TO_HOST, device + start, chunk(start).address(), Math.min(CHUNK_BYTES, end - start));
    }

    /** The chunk that carries the piece which starts at a byte. */
    private PageLocked chunk(long start) {
        int index = (int) (start / CHUNK_BYTES % chunks.length);
        PageLocked chunk = chunks[index];
        if (chunk == null) {
            chunk = new PageLocked(context, site.access.ffi(), CHUNK_BYTES, PageLocked::giveBack);
            chunks[index] = chunk;
        }
        return chunk;
    }
}
