package org.backplane.mpi.core;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.FileOperations;
import org.backplane.mpi.FilePointer;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * The verbs of a file, as far as blocking calls and requests agree: the checks, and where an access goes.
 *
 * @param <R> what a verb returns
 */
abstract class AbstractFileOperations<R> implements FileOperations<R> {
    final OpenFile file;
    final Guard guard;

    /** Whether a thread is in a collective call. */
    final AtomicBoolean joining;

    AbstractFileOperations(OpenFile file, Guard guard, AtomicBoolean joining) {
        this.file = file;
        this.guard = guard;
        this.joining = joining;
    }

    /** Whether the ranks do a collective verb together, and so must all hear of a refusal. */
    abstract boolean joins();

    /** Does or starts an access, whose span is retained meanwhile. */
    abstract R perform(
            String operation, Span<?> data, boolean writes, FileMapping mapping, long index, boolean collective);

    @Override
    public final R read(Span<?> data, long position) {
        return access(Verb.READ, data, null, position);
    }

    @Override
    public final R read(Span<?> data, FilePointer pointer) {
        return access(Verb.READ, data, Objects.requireNonNull(pointer), 0);
    }

    @Override
    public final R write(Span<?> data, long position) {
        return access(Verb.WRITE, data, null, position);
    }

    @Override
    public final R write(Span<?> data, FilePointer pointer) {
        return access(Verb.WRITE, data, Objects.requireNonNull(pointer), 0);
    }

    @Override
    public final R readAll(Span<?> data, long position) {
        return access(Verb.READ_ALL, data, null, position);
    }

    @Override
    public final R readAll(Span<?> data, FilePointer pointer) {
        return access(Verb.READ_ALL, data, Objects.requireNonNull(pointer), 0);
    }

    @Override
    public final R writeAll(Span<?> data, long position) {
        return access(Verb.WRITE_ALL, data, null, position);
    }

    @Override
    public final R writeAll(Span<?> data, FilePointer pointer) {
        return access(Verb.WRITE_ALL, data, Objects.requireNonNull(pointer), 0);
    }

    /** Makes a call that involves no other rank. */
    final <T> T locally(String operation, Supplier<T> work) {
        try (Guard.Call call = guard.enter();
                Observation seen = Observations.of(guard, operation)) {
            return work.get();
        } catch (Failure failure) {
            throw guard.failed(operation, failure);
        }
    }

    /** Makes a call that uses the file's team. */
    final <T> T jointly(String operation, Supplier<T> work) {
        return locally(operation, () -> {
            if (!joining.compareAndSet(false, true)) {
                throw new Failure(ErrorClass.CONCURRENT, "another thread is in a collective call on the " + guard);
            }
            try {
                return work.get();
            } finally {
                joining.set(false);
            }
        });
    }

    private R access(Verb verb, Span<?> data, @Nullable FilePointer pointer, long position) {
        try (Observation seen =
                Observations.of(guard, joins() ? "" : "async ", verb.operation, Observation.NONE, data)) {
            return enter(verb, data, pointer, position);
        }
    }

    private R enter(Verb verb, Span<?> data, @Nullable FilePointer pointer, long position) {
        boolean joint = verb.collective && (joins() || pointer == FilePointer.SHARED);
        if (joint) {
            return jointly(verb.operation, () -> access(verb, data, pointer, position, true));
        }
        // As locally does, without a lambda to allocate.
        try (Guard.Call call = guard.enter()) {
            return access(verb, data, pointer, position, false);
        } catch (Failure failure) {
            throw guard.failed(verb.operation, failure);
        }
    }

    private R access(Verb verb, Span<?> data, @Nullable FilePointer pointer, long position, boolean joint) {
        FileMapping mapping = file.mover.mapping();
        try {
            admit(verb, data, mapping, pointer, position);
        } catch (Failure refusal) {
            if (joint) {
                file.team.agree(pointer == FilePointer.SHARED ? verb.ordered : verb.operation, refusal, 0, 0);
            }
            throw refusal;
        }
        try {
            long start = pointer == null ? position : advance(verb, pointer, data.bytes() / mapping.unit);
            long index = indexOf(verb, joins() && verb.collective, mapping, start, data);
            return perform(verb.operation, data, verb.writes, mapping, index, verb.collective);
        } finally {
            Checks.release(data);
        }
    }

    /** Checks an access, and then retains its span. */
    private void admit(Verb verb, Span<?> data, FileMapping mapping, @Nullable FilePointer pointer, long position) {
        if (data == null) {
            throw new Failure(ErrorClass.ARGUMENT, "the span 'data' is null");
        }
        file.require(verb.writes ? FileMode.WRITE : FileMode.READ);
        if (pointer != FilePointer.SHARED) {
            file.requireRandomAccess();
        }
        if (!verb.writes) {
            Checks.writable(data, "data");
        } else if (data.count() > 0) {
            mapping.requireElements();
        }
        mapping.check(data);
        mapping.indexOf(pointer == FilePointer.OWN ? file.own.get() : position, data.bytes());
        Checks.retain(data, "data");
    }

    /** Only now is it known where the shared pointer was. */
    private long indexOf(Verb verb, boolean joint, FileMapping mapping, long position, Span<?> data) {
        try {
            return mapping.indexOf(position, data.bytes());
        } catch (Failure refusal) {
            if (joint) {
                file.team.agree(verb.operation, refusal, 0, 0);
            }
            throw refusal;
        }
    }

    private long advance(Verb verb, FilePointer pointer, long units) {
        if (pointer == FilePointer.OWN) {
            return file.own.getAndAdd(units);
        }
        if (!verb.collective) {
            return file.shared.advance(units);
        }
        FileTeam team = file.team;
        team.agree(verb.ordered, null, units, file.shared.seen());
        long end = team.highest();
        long start = 0;
        for (int peer = 0; peer < team.size; peer++) {
            start = peer == team.rank ? end : start;
            end += team.first(peer);
        }
        file.shared.set(end);
        return start;
    }

    private enum Verb {
        READ("read", false, false),
        WRITE("write", true, false),
        READ_ALL("readAll", false, true),
        WRITE_ALL("writeAll", true, true);

        final String operation;
        final String ordered;
        final boolean writes;
        final boolean collective;

        Verb(String operation, boolean writes, boolean collective) {
            this.operation = operation;
            this.ordered = operation + " in order";
            this.writes = writes;
            this.collective = collective;
        }
    }
}
