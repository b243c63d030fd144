package org.backplane.mpi.core;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * One rank's hold on a file's shared pointer. A library's own does not tell where an access began, without which a
 * short read cannot be measured.
 *
 * <p>A collective call sets the pointer on all ranks, and begins an epoch. Within one the pointer only grows, so the
 * highest that any rank has {@linkplain #seen() seen} is its value. Ranks that advance it alone take turns by locking a
 * small file beside the real one, which has the epoch and the position.
 */
final class SharedPointer {
    private final Path record;
    private final Lock lock = new ReentrantLock();
    private long epoch;
    private long seen;

    /** All ranks give the same token, which is unique to this opening of the file. */
    SharedPointer(Path file, long token) {
        this.record = file.resolveSibling(".backplane-" + Long.toHexString(token) + ".pointer");
    }

    long seen() {
        lock.lock();
        try {
            return seen;
        } finally {
            lock.unlock();
        }
    }

    /** Called by all ranks, when none is advancing the pointer. */
    void set(long position) {
        lock.lock();
        try {
            epoch++;
            seen = position;
        } finally {
            lock.unlock();
        }
    }

    /** Returns the position before. */
    long advance(long units) {
        lock.lock();
        try {
            return units == 0 && Files.notExists(record) ? seen : advanceInTurn(units);
        } catch (IOException e) {
            throw FileSystemCalls.failure("cannot keep the shared pointer in the file's folder", e);
        } finally {
            lock.unlock();
        }
    }

    /** Called when no rank uses the pointer any more. */
    void delete() {
        try {
            Files.deleteIfExists(record);
        } catch (IOException e) {
            // The folder has been closed to us, and the record does no harm there.
        }
    }

    private long advanceInTurn(long units) throws IOException {
        try (FileChannel file = FileChannel.open(
                record, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.CREATE)) {
            // Closing the channel ends the lock.
            file.lock();
            ByteBuffer content = ByteBuffer.allocate(2 * Long.BYTES);
            boolean current = file.read(content, 0) == content.capacity() && content.getLong(0) == epoch;
            long before = current ? content.getLong(Long.BYTES) : seen;
            content.clear().putLong(epoch).putLong(before + units).flip();
            while (units > 0 && content.hasRemaining()) {
                file.write(content, content.position());
            }
            seen = before + units;
            return before;
        }
    }
}
