package org.backplane.mpi.core;

import java.util.function.BooleanSupplier;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.AsyncAccess;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.Request;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;

/** The verbs of a lock that return requests. */
record CoreAsyncAccess<T>(Aim aim) implements AsyncAccess<T> {
    @Override
    public Request put(Span<? extends T> data, int target, long index) {
        return start("put", data, target, () -> aim.put(data, target, index));
    }

    @Override
    public Request get(Span<? extends T> result, int target, long index) {
        return start("get", result, target, () -> aim.get(result, target, index));
    }

    @Override
    public Request accumulate(Span<? extends T> data, int target, long index, Reduction op) {
        return start("accumulate", data, target, () -> aim.accumulate(data, target, index, op));
    }

    @Override
    public <U extends T> Request getAccumulate(Span<U> data, Span<U> result, int target, long index, Reduction op) {
        return start("getAccumulate", result, target, () -> aim.getAccumulate(data, result, target, index, op));
    }

    @Override
    public AsyncAccess<Object> untyped() {
        return new CoreAsyncAccess<>(aim.untyped());
    }

    @Override
    public AsyncAccess<T> through(Layout<? extends T> layout) {
        return new CoreAsyncAccess<>(aim.through(layout));
    }

    private Request start(String operation, Span<?> span, int target, BooleanSupplier aiming) {
        try (Scope scope = aim.scope.enter();
                Observation seen = scope.observe("async ", operation, target, span)) {
            boolean needed = aiming.getAsBoolean();
            return scope.remember(scope.window.guard.start(
                    operation,
                    span,
                    needed && scope.reach.result != null,
                    () -> needed ? scope.passage.start(scope.reach) : Transfer.SENT));
        } catch (Failure failure) {
            throw aim.scope.window.failed(operation, failure);
        }
    }
}
