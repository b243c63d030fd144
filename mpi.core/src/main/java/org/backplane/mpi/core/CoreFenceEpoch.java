package org.backplane.mpi.core;

import java.util.Set;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.ElementType;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** An epoch between fences. */
final class CoreFenceEpoch<T> extends CoreAccess<T> implements FenceEpoch<T> {
    private static final Set<Assertion> LAST = Set.of(Assertion.NO_SUCCEED);

    CoreFenceEpoch(Scope scope, @Nullable ElementType<T> type) {
        super(new Aim(scope, type, null));
    }

    @Override
    public void fence(Assertion... assertions) {
        try (Scope entered = scope.enter();
                Observation seen = Observations.of(scope.window.guard, "fence")) {
            scope.fence(AbstractWindow.forFence(assertions), false);
        } catch (Failure failure) {
            throw scope.window.failed("fence", failure);
        }
    }

    @Override
    public void leave() {
        scope.finish("leave", () -> {
            scope.requireNoOperation("fence or close the epoch instead");
            scope.end();
        });
    }

    @Override
    public void close() {
        scope.window.closing.ofEpoch(() -> scope.finish("close", () -> scope.fence(LAST, true)));
    }
}
