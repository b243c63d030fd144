package org.backplane.mpi.core;

import org.backplane.memory.Span;
import org.backplane.mpi.DynamicWindow;
import org.backplane.mpi.Group;
import org.backplane.mpi.spi.WindowHandle;

/** A window of attached spans. */
final class CoreDynamicWindow extends AbstractWindow<Object> implements DynamicWindow {
    CoreDynamicWindow(AbstractCommunicator maker, Group group, WindowHandle handle) {
        super(maker, group, handle, null);
    }

    @Override
    public long attach(Span<?> memory) {
        return ask("attach", () -> handle.attach(WindowMaking.writable(memory)));
    }

    @Override
    public void detach(long address) {
        run("detach", () -> handle.detach(address));
    }
}
