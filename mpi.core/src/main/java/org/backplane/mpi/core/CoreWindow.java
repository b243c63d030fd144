package org.backplane.mpi.core;

import org.backplane.memory.Span;
import org.backplane.mpi.Group;
import org.backplane.mpi.Window;
import org.backplane.mpi.spi.WindowHandle;

/** A window of fixed size. */
class CoreWindow<T> extends AbstractWindow<T> implements Window<T> {
    private final Span<T> span;

    CoreWindow(AbstractCommunicator maker, Group group, WindowHandle handle, Span<T> span) {
        super(maker, group, handle, span.type());
        this.span = span;
    }

    @Override
    public final Span<T> span() {
        return span;
    }

    @Override
    public final long count(int rank) {
        return ask(
                "count", () -> handle.bytes(member("rank", rank)) / span.type().bytes());
    }
}
