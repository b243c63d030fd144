package org.backplane.mpi.core;

import org.backplane.memory.ElementType;
import org.backplane.mpi.Epoch;
import org.jspecify.annotations.Nullable;

/** An epoch that ends without a collective call. */
class CoreEpoch<T> extends CoreAccess<T> implements Epoch<T> {
    CoreEpoch(Scope scope, @Nullable ElementType<T> type) {
        super(new Aim(scope, type, null));
    }

    @Override
    public void close() {
        scope.window.closing.ofEpoch(this::end);
    }

    final void end() {
        scope.finish("close", scope::end);
    }
}
