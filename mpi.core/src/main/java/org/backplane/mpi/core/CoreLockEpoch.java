package org.backplane.mpi.core;

import org.backplane.diagnosis.Observation;
import org.backplane.memory.ElementType;
import org.backplane.mpi.AsyncAccess;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** An epoch within a lock of one rank or of all. */
final class CoreLockEpoch<T> extends CoreEpoch<T> implements LockEpoch<T> {
    CoreLockEpoch(Scope scope, @Nullable ElementType<T> type) {
        super(scope, type);
    }

    @Override
    public AsyncAccess<T> async() {
        return new CoreAsyncAccess<>(aim);
    }

    @Override
    public void flush() {
        flush(true, 0, false);
    }

    @Override
    public void flush(int target) {
        flush(false, target, false);
    }

    @Override
    public void flushLocal() {
        flush(true, 0, true);
    }

    @Override
    public void flushLocal(int target) {
        flush(false, target, true);
    }

    /** A lock's target takes no part, so there is nobody to wait for. */
    @Override
    public void close() {
        end();
    }

    private void flush(boolean all, int target, boolean local) {
        String operation = local ? "flushLocal" : "flush";
        try (Scope entered = scope.enter();
                Observation seen = scope.observe("", operation, all ? scope.locked() : target, null)) {
            if (all) {
                scope.passage.flush(scope.locked(), local);
            } else if (target != Mpi.NO_RANK) {
                scope.cover(target);
                scope.passage.flush(target, local);
            }
        } catch (Failure failure) {
            throw scope.window.failed(operation, failure);
        }
    }
}
