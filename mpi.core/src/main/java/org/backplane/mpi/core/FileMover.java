package org.backplane.mpi.core;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.FileView;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.FileHandle;
import org.jspecify.annotations.Nullable;

/** Moves data to and from a provider's file, and lets one thread at a time call that. */
final class FileMover {
    /** What Open MPI and ROMIO gather in one round, unless their hints say otherwise. */
    private static final long ROUND = 1 << 24;

    private static final Span<Byte> NOTHING = Span.of(new byte[0]);

    private final Path path;
    private final FileHandle handle;
    private final FileTeam team;
    private final Lock lock = new ReentrantLock();
    private volatile FileMapping mapping = new FileMapping(FileView.BYTES);
    private volatile boolean atomic;

    /** A size that the file has had since it was last cut short, which spares most reads the question. */
    private volatile long knownSize;

    /** The most bytes of the file that one collective call of the library may cover. It is the same on all ranks. */
    private long window = ROUND;

    FileMover(Path path, FileHandle handle, FileTeam team) {
        this.path = path;
        this.handle = handle;
        this.team = team;
    }

    FileMapping mapping() {
        return mapping;
    }

    boolean isAtomic() {
        return atomic;
    }

    long size() {
        long size = ask(FileHandle::size);
        knownSize = size;
        return size;
    }

    <T> T ask(Function<FileHandle, T> question) {
        lock.lock();
        try {
            return question.apply(handle);
        } catch (Failure failure) {
            throw FileSystemCalls.failure("in '" + path + "'", failure);
        } finally {
            lock.unlock();
        }
    }

    /** Makes a collective call on which the ranks have agreed, and fails on all if it fails on any. */
    void change(String operation, Runnable call) {
        Failure failure = FileTeam.attempt(() -> ask(unused -> {
            knownSize = 0;
            call.run();
            return handle;
        }));
        team.agree(operation, failure, 0, 0);
    }

    void setAtomic(boolean wanted) {
        change("setAtomic", () -> handle.setAtomic(wanted));
        atomic = wanted;
    }

    void setView(FileMapping next, Map<String, String> hints) {
        change("setView", () -> {
            handle.setView(next.start, next.tile, hints);
            mapping = next;
        });
    }

    /** Learns, with all ranks, how much the library now gathers in one round. */
    void measureWindow() {
        long[] bytes = {ROUND};
        Failure failure = FileTeam.attempt(() -> {
            Map<String, String> hints = ask(FileHandle::hints);
            bytes[0] = number(hints, "cb_buffer_size", ROUND) * Math.min(number(hints, "cb_nodes", 1), team.size);
        });
        team.agree("hints", failure, Math.min(bytes[0], FileHandle.LONGEST_TRANSFER), 0);
        window = team.first(0);
    }

    /**
     * Moves a retained and checked span, from an index of the view that it was checked against, and returns the number
     * of bytes moved.
     */
    long alone(Span<?> data, boolean writes, FileMapping through, long index) {
        long bytes = available(data, writes, through, index);
        long grain = through.grain(data);
        long most = Math.max((through.isExternal() ? ROUND : FileHandle.LONGEST_TRANSFER) / grain, 1) * grain;
        for (long done = 0; done < bytes; ) {
            long piece = Math.min(most, bytes - done);
            long moved = move(data, writes, through, index, done, piece, false);
            done += moved;
            if (moved < piece) {
                return done;
            }
        }
        return bytes;
    }

    /**
     * As {@link #alone}, with all ranks. A library that fails in one round of a collective call leaves the other ranks
     * waiting for the next, so each call is given only one round's worth of the file.
     */
    long together(String operation, Span<?> data, boolean writes, FileMapping through, long index) {
        long[] count = {0};
        Failure failure = FileTeam.attempt(() -> count[0] = available(data, writes, through, index));
        long bytes = count[0];
        long lowest = announce(operation, failure, through, index, 0, bytes);
        // Long pieces that do not interleave have nothing to gain from being joined.
        if (atomic || (team.highest() - lowest > window && areInOrder())) {
            team.together(operation, () -> count[0] = alone(data, writes, through, index));
            return count[0];
        }
        long grain = through.grain(data);
        long done = 0;
        while (lowest != Long.MAX_VALUE) {
            long from = done;
            long within = (through.countBefore(lowest + window) - index - done) / grain * grain;
            long piece = Math.min(bytes - done, Math.max(within, team.first(team.rank) == lowest ? grain : 0));
            failure = FileTeam.attempt(() -> count[0] = move(data, writes, through, index, from, piece, true));
            done += failure == null ? count[0] : 0;
            bytes = done < from + piece ? done : bytes;
            lowest = announce(operation, failure, through, index, done, bytes);
        }
        return done;
    }

    /** Tells all ranks which offsets are left to this one, and returns the lowest that is left to any. */
    private long announce(
            String operation, @Nullable Failure failure, FileMapping through, long index, long done, long bytes) {
        team.agree(
                operation,
                failure,
                done < bytes ? through.offsetOf(index + done) : Long.MAX_VALUE,
                done < bytes ? through.offsetOf(index + bytes - 1) + 1 : 0);
        long lowest = Long.MAX_VALUE;
        for (int peer = 0; peer < team.size; peer++) {
            lowest = Math.min(lowest, team.first(peer));
        }
        return lowest;
    }

    private boolean areInOrder() {
        long end = 0;
        for (int peer = 0; peer < team.size; peer++) {
            if (team.first(peer) < end) {
                return false;
            }
            end = Math.max(end, team.second(peer));
        }
        return true;
    }

    /** The bytes to ask for. Beyond the end of a file, ROMIO reports a full count and fills the span with anything. */
    private long available(Span<?> data, boolean writes, FileMapping through, long index) {
        long wanted = data.bytes();
        if (writes) {
            return wanted;
        }
        if (through.countBefore(knownSize) - index >= wanted) {
            return wanted;
        }
        long there = Math.max(through.countBefore(size()) - index, 0);
        return Math.min(wanted, there - there % through.grain(data));
    }

    /** Moves some bytes of a span in one call, and returns how many it has moved. */
    private long move(
            Span<?> data, boolean writes, FileMapping through, long start, long from, long bytes, boolean collective) {
        int width = data.type().bytes();
        Span<?> piece = bytes == data.bytes() ? data : data.slice(from / width, bytes / width);
        long index = start + from;
        if (!through.isExternal()) {
            return call(piece, writes, through, index, collective);
        }
        byte[] stored;
        try {
            stored = new byte[(int) bytes];
            if (writes) {
                copy(piece, Span.of(stored), bytes);
                External32.convert(stored, through.view.unit(), data.type());
            }
        } catch (Failure | OutOfMemoryError e) {
            call(NOTHING, writes, through, index, collective);
            throw e instanceof Failure failure ? failure : new Failure(ErrorClass.RESOURCE, e.toString(), e);
        }
        long moved = call(Span.of(stored), writes, through, index, collective);
        if (!writes) {
            External32.convert(stored, through.view.unit(), data.type());
            copy(Span.of(stored), piece, moved);
        }
        return moved;
    }

    private long call(Span<?> piece, boolean writes, FileMapping through, long index, boolean collective) {
        lock.lock();
        try {
            if (through != mapping) {
                throw new Failure(ErrorClass.CONCURRENT, "another thread has changed the view during the access");
            }
            long moved = handle.transfer(piece, piece.count() == 0 ? 0 : index, writes, collective);
            if (writes && moved < piece.bytes()) {
                throw new Failure(ErrorClass.OTHER, "only " + moved + " of " + piece.bytes() + " bytes were written");
            }
            return moved;
        } catch (Failure failure) {
            if (!writes || failure.errorClass() != ErrorClass.OTHER || piece.count() == 0) {
                throw FileSystemCalls.failure("cannot " + (writes ? "write '" : "read '") + path + "'", failure);
            }
            long last = piece.bytes() - 1;
            byte[] value = new byte[1];
            copy(piece.select(Layout.of(ElementType.BYTE).shifted(last)), Span.of(value), 1);
            throw FileSystemCalls.explainWrite(path, through.offsetOf(index + last), value[0], failure);
        } finally {
            lock.unlock();
        }
    }

    private static void copy(Span<?> from, Span<?> to, long bytes) {
        try {
            Memory.copyRetained(from.memory(), from.offset(), to.memory(), to.offset(), bytes);
        } catch (RuntimeException e) {
            throw new Failure(ErrorClass.BUFFER, "the span 'data' is closed, or belongs to another thread: " + e, e);
        }
    }

    private static long number(Map<String, String> hints, String key, long otherwise) {
        String value = hints.getOrDefault(key, "");
        return value.matches("[1-9][0-9]{0,9}") ? Long.parseLong(value) : otherwise;
    }
}
