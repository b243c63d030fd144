package org.backplane.mpi.core;

import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.ElementType;
import org.backplane.mpi.AnyWindow;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.Attributes;
import org.backplane.mpi.Epoch;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Exposure;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.Group;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Passage;
import org.backplane.mpi.spi.WindowHandle;
import org.jspecify.annotations.Nullable;

/** A user's handle to a window: its identity, its lifetime, and how epochs begin. */
abstract class AbstractWindow<T> implements AnyWindow<T> {
    private static final Set<Assertion> FOR_FENCE = EnumSet.complementOf(EnumSet.of(Assertion.NO_CHECK));
    private static final Set<Assertion> FOR_POST = EnumSet.of(Assertion.NO_CHECK, Assertion.NO_STORE, Assertion.NO_PUT);
    private static final Set<Assertion> FOR_ACCESS = EnumSet.of(Assertion.NO_CHECK);

    final WindowHandle handle;
    final Guard guard;
    final Epochs epochs;
    final Closing closing;

    /** Null in a dynamic window. */
    final @Nullable ElementType<T> type;

    private final Group group;
    private final int rank;
    private final int size;
    private final AttributeTable attributes = new AttributeTable();
    private final AtomicBoolean inCollective = new AtomicBoolean();
    private volatile String name = "";

    AbstractWindow(AbstractCommunicator maker, Group group, WindowHandle handle, @Nullable ElementType<T> type) {
        this.handle = handle;
        this.type = type;
        this.group = group;
        this.rank = maker.rank();
        this.size = maker.size();
        this.epochs = new Epochs(rank);
        String kind = type == null ? "dynamic window" : "window of " + type + " elements";
        this.guard = Guard.of(maker, handle, ErrorClass.WINDOW, kind);
        this.closing = new Closing(guard);
    }

    @Override
    public final int rank() {
        return rank;
    }

    @Override
    public final int size() {
        return size;
    }

    @Override
    public final Group group() {
        return group;
    }

    @Override
    public final FenceEpoch<T> fence(Assertion... assertions) {
        return open("fence", () -> {
            Set<Assertion> promised = forFence(assertions);
            Scope scope = begin(Epochs.Kind.FENCE, WindowHandle.ALL, null, handle::fenced);
            try {
                scope.fence(promised, false);
            } catch (Failure failure) {
                scope.end();
                throw failure;
            }
            return new CoreFenceEpoch<>(scope, type);
        });
    }

    @Override
    public final Exposure post(Group origins, Assertion... assertions) {
        return open("post", () -> {
            Set<Assertion> promised = allowed(assertions, FOR_POST);
            int[] ranks = Checks.ranksIn(origins, group, "window");
            epochs.beginExposure(ranks);
            try {
                handle.post(ranks, promised);
            } catch (Failure failure) {
                epochs.endExposure();
                throw failure;
            }
            return new CoreExposure(this);
        });
    }

    @Override
    public final Epoch<T> start(Group targets, Assertion... assertions) {
        return open("start", () -> {
            Set<Assertion> promised = allowed(assertions, FOR_ACCESS);
            int[] ranks = Checks.ranksIn(targets, group, "window");
            BitSet covered = new BitSet();
            Arrays.stream(ranks).forEach(covered::set);
            Scope scope = begin(Epochs.Kind.START, WindowHandle.ALL, covered, () -> {
                if (covered.get(rank) && !epochs.awaitsOwnAccess()) {
                    throw new Failure(
                            ErrorClass.EPOCH, "this rank is a target, and would wait for itself; post to it first");
                }
                Passage passage = handle.start(ranks, promised);
                if (covered.get(rank)) {
                    epochs.noteOwnAccess();
                }
                return passage;
            });
            return new CoreEpoch<>(scope, type);
        });
    }

    @Override
    public final LockEpoch<T> lock(int target, LockMode mode, Assertion... assertions) {
        Objects.requireNonNull(mode, "mode");
        return open("lock", () -> lock(Epochs.Kind.LOCK, member("target", target), mode, assertions));
    }

    @Override
    public final LockEpoch<T> lockAll(Assertion... assertions) {
        return open("lockAll", () -> lock(Epochs.Kind.LOCK_ALL, WindowHandle.ALL, LockMode.SHARED, assertions));
    }

    @Override
    public final void sync() {
        try (Guard.Call call = guard.enter();
                Observation seen = Observations.of(guard, "sync")) {
            handle.sync();
        } catch (Failure failure) {
            throw failed("sync", failure);
        }
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final void setName(String newName) {
        run("setName", () -> handle.setName(Checks.name(newName)));
        name = newName;
    }

    @Override
    public final Map<String, String> hints() {
        return ask("hints", handle::hints);
    }

    @Override
    public final void setHints(Map<String, String> hints) {
        run("setHints", () -> collectively(() -> handle.setHints(Hints.checked(hints))));
    }

    @Override
    public final Attributes attributes() {
        return attributes;
    }

    @Override
    public final void close() {
        if (guard.isOpen()) {
            closing.ofHandle(this::free);
        }
    }

    @Override
    public final String toString() {
        return (name.isEmpty() ? guard : name) + " (rank " + rank + " of " + size
                + (guard.isOpen() ? ")" : ", closed)");
    }

    final <R> R ask(String operation, Supplier<R> question) {
        try (Guard.Call call = guard.enter();
                Observation seen = Observations.of(guard, operation)) {
            return question.get();
        } catch (Failure failure) {
            throw failed(operation, failure);
        }
    }

    final void run(String operation, Runnable action) {
        try (Guard.Call call = guard.enter();
                Observation seen = Observations.of(guard, operation)) {
            action.run();
        } catch (Failure failure) {
            throw failed(operation, failure);
        }
    }

    /** Keeps two threads from making collective calls together. */
    final void collectively(Runnable action) {
        if (!inCollective.compareAndSet(false, true)) {
            throw new Failure(
                    ErrorClass.CONCURRENT,
                    "another thread is in a collective call on this window; let one make them all");
        }
        try {
            action.run();
        } finally {
            inCollective.set(false);
        }
    }

    /** Checks a rank of the window. */
    final int member(String argument, int given) {
        if (given < 0 || given >= size) {
            throw new Failure(
                    ErrorClass.RANK, argument + " " + given + " is not a rank of the window; use 0 to " + (size - 1));
        }
        return given;
    }

    final MpiException failed(String operation, Failure failure) {
        return guard.failed(operation, Checks.within(name, failure));
    }

    static Set<Assertion> forFence(Assertion[] assertions) {
        return allowed(assertions, FOR_FENCE);
    }

    /** Opens an epoch, after any whose close an exception has left behind. */
    private <E> E open(String operation, Supplier<E> opening) {
        closing.catchUp();
        return ask(operation, opening);
    }

    private void free() {
        check("close", epochs::requireNone);
        attributes.closeBefore(() -> {
            check("close", () -> epochs.close(handle));
            attributes.discard();
            guard.close();
        });
    }

    private void check(String operation, Runnable check) {
        try {
            check.run();
        } catch (Failure failure) {
            throw failed(operation, failure);
        }
    }

    private LockEpoch<T> lock(Epochs.Kind kind, int target, LockMode mode, Assertion[] assertions) {
        Set<Assertion> promised = allowed(assertions, FOR_ACCESS);
        guard.aimAt(target);
        Scope scope = begin(kind, target, null, () -> handle.lock(target, mode, promised));
        guard.locks.add(scope.passage);
        return new CoreLockEpoch<>(scope, type);
    }

    private Scope begin(Epochs.Kind kind, int target, @Nullable BitSet covered, Supplier<Passage> opening) {
        epochs.begin(kind, target);
        try {
            return new Scope(this, opening.get(), kind, target, covered);
        } catch (Failure failure) {
            epochs.end(kind, target);
            throw failure;
        }
    }

    private static Set<Assertion> allowed(Assertion[] assertions, Set<Assertion> allowed) {
        if (assertions.length == 0) {
            return Set.of();
        }
        Set<Assertion> given = EnumSet.copyOf(Arrays.asList(assertions));
        if (!allowed.containsAll(given)) {
            given.removeAll(allowed);
            throw new Failure(ErrorClass.ARGUMENT, "this call cannot assert " + given + "; use any of " + allowed);
        }
        return given;
    }
}
