package org.backplane.mpi.core;

import java.util.Map;
import java.util.function.BiFunction;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.DynamicWindow;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Group;
import org.backplane.mpi.SharedWindow;
import org.backplane.mpi.Window;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WindowHandle;
import org.backplane.mpi.spi.WindowMaker;

/** Makes the windows of a communicator. */
record WindowMaking(AbstractCommunicator owner, Map<String, String> hints) {
    /** More than any address space, and small enough for sums not to overflow. */
    static final long MOST_BYTES = 1L << 56;

    <T> Window<T> over(Span<T> memory) {
        return make(
                "window",
                (maker, checked) -> maker.over(writable(memory), checked),
                (group, handle) -> new CoreWindow<>(owner, group, handle, memory));
    }

    <T> Window<T> allocate(ElementType<T> type, long count) {
        return make(
                "allocateWindow",
                (maker, checked) -> maker.allocate(bytes(type, count), false, checked),
                (group, handle) -> new CoreWindow<>(owner, group, handle, own(handle, type)));
    }

    <T> SharedWindow<T> share(ElementType<T> type, long count) {
        return make(
                "sharedWindow",
                (maker, checked) -> maker.allocate(bytes(type, count), true, checked),
                (group, handle) -> new CoreSharedWindow<>(owner, group, handle, own(handle, type)));
    }

    DynamicWindow dynamic() {
        return make(
                "dynamicWindow", WindowMaker::dynamic, (group, handle) -> new CoreDynamicWindow(owner, group, handle));
    }

    static Span<?> writable(Span<?> memory) {
        if (memory.isReadOnly()) {
            throw Checks.span(ErrorClass.BUFFER, "memory", memory, "is read-only; a window needs a writable span");
        }
        return memory;
    }

    private <T> Span<T> own(WindowHandle handle, ElementType<T> type) {
        return handle.memory(owner.rank()).as(type);
    }

    private <W> W make(
            String operation,
            BiFunction<WindowMaker, Map<String, String>, WindowHandle> making,
            BiFunction<Group, WindowHandle, W> wrapping) {
        try (Lane lane = owner.enter(Link.COLLECTIVE)) {
            lane.join(owner, operation, Observation.NONE, null, null);
            owner.consumer.needs(Feature.WINDOWS);
            Group group = owner.group();
            return wrapping.apply(group, making.apply(lane.channel().structure().windows(), Hints.checked(hints)));
        } catch (Failure failure) {
            throw owner.failed(operation, failure);
        }
    }

    private static long bytes(ElementType<?> type, long count) {
        long most = MOST_BYTES / type.bytes();
        if (count < 0 || count > most) {
            throw new Failure(ErrorClass.COUNT, "a window cannot have " + count + " elements; use 0 to " + most);
        }
        return count * type.bytes();
    }
}
