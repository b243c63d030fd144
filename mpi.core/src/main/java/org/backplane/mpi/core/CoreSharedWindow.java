package org.backplane.mpi.core;

import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Group;
import org.backplane.mpi.SharedWindow;
import org.backplane.mpi.spi.WindowHandle;

/** A window whose ranks share its memory. */
final class CoreSharedWindow<T> extends CoreWindow<T> implements SharedWindow<T> {
    CoreSharedWindow(AbstractCommunicator maker, Group group, WindowHandle handle, Span<T> span) {
        super(maker, group, handle, span);
    }

    @Override
    public Span<T> span(int rank) {
        ElementType<T> element = span().type();
        return ask("span", () -> {
            Span<Byte> bytes = handle.memory(member("rank", rank));
            return bytes.slice(0, bytes.count() - bytes.count() % element.bytes())
                    .as(element);
        });
    }
}
