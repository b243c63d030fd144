package org.backplane.mpi.core;

import org.backplane.diagnosis.Observation;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Access;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.Failure;

/** The verbs of an epoch. */
class CoreAccess<T> implements Access<T> {
    final Aim aim;
    final Scope scope;

    CoreAccess(Aim aim) {
        this.aim = aim;
        this.scope = aim.scope;
    }

    @Override
    public final void put(Span<? extends T> data, int target, long index) {
        try (Scope entered = scope.enter()) {
            perform("put", data, aim.put(data, target, index));
        } catch (Failure failure) {
            throw scope.window.failed("put", failure);
        }
    }

    @Override
    public final void get(Span<? extends T> result, int target, long index) {
        try (Scope entered = scope.enter()) {
            perform("get", result, aim.get(result, target, index));
        } catch (Failure failure) {
            throw scope.window.failed("get", failure);
        }
    }

    @Override
    public final void accumulate(Span<? extends T> data, int target, long index, Reduction op) {
        try (Scope entered = scope.enter()) {
            perform("accumulate", data, aim.accumulate(data, target, index, op));
        } catch (Failure failure) {
            throw scope.window.failed("accumulate", failure);
        }
    }

    @Override
    public final <U extends T> void getAccumulate(Span<U> data, Span<U> result, int target, long index, Reduction op) {
        try (Scope entered = scope.enter()) {
            perform("getAccumulate", result, aim.getAccumulate(data, result, target, index, op));
        } catch (Failure failure) {
            throw scope.window.failed("getAccumulate", failure);
        }
    }

    @Override
    public final <U extends T> void fetchAndOp(Span<U> data, Span<U> result, int target, long index, Reduction op) {
        try (Scope entered = scope.enter()) {
            perform("fetchAndOp", result, aim.getAccumulate(data, Aim.single(result), target, index, op));
        } catch (Failure failure) {
            throw scope.window.failed("fetchAndOp", failure);
        }
    }

    @Override
    public final <U extends T> void compareAndSwap(
            Span<U> data, Span<U> expected, Span<U> result, int target, long index) {
        try (Scope entered = scope.enter()) {
            perform("compareAndSwap", result, aim.compareAndSwap(data, expected, result, target, index));
        } catch (Failure failure) {
            throw scope.window.failed("compareAndSwap", failure);
        }
    }

    @Override
    public final Access<Object> untyped() {
        return new CoreAccess<>(aim.untyped());
    }

    @Override
    public final Access<T> through(Layout<? extends T> layout) {
        return new CoreAccess<>(aim.through(layout));
    }

    private void perform(String operation, Span<?> span, boolean needed) {
        if (needed) {
            try (Observation seen = Observations.of(scope.window.guard, "", operation, scope.reach.target, span)) {
                scope.passage.perform(scope.reach);
            }
        }
    }
}
