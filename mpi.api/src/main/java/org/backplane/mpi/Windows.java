package org.backplane.mpi;

import java.util.Map;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The calls that make windows, which need {@link Feature#WINDOWS}. Each is collective, and the caller closes its
 * result. A window is independent of this communicator, and may outlive it. Ranks may give different sizes, and 0.
 */
@ProviderType
public interface Windows {
    /** As {@link #allocateWindow(ElementType, long, Map)}, without hints. */
    default <T> Window<T> allocateWindow(ElementType<T> type, long count) {
        return allocateWindow(type, count, Map.of());
    }

    /** Makes a window of zeroed elements in the library's own memory, which it reaches fastest. */
    <T> Window<T> allocateWindow(ElementType<T> type, long count, Map<String, String> hints);

    /** As {@link #sharedWindow(ElementType, long, Map)}, without hints. */
    default <T> SharedWindow<T> sharedWindow(ElementType<T> type, long count) {
        return sharedWindow(type, count, Map.of());
    }

    /**
     * Makes a window of zeroed elements that every rank can also read and write directly. The ranks are on one host, as
     * those of {@link Communicator#splitShared()} are.
     */
    <T> SharedWindow<T> sharedWindow(ElementType<T> type, long count, Map<String, String> hints);

    /** As {@link #window(Span, Map)}, without hints. */
    default <T> Window<T> window(Span<T> memory) {
        return window(memory, Map.of());
    }

    /**
     * Makes a window of a writable span, which stays alive until the window is closed.
     *
     * <p>If the library cannot work on the span itself, as on most arrays and on a GPU's memory, it is given a copy.
     * The two are compared, and brought up to date with each other, wherever {@link AnyWindow} says that changes show.
     */
    <T> Window<T> window(Span<T> memory, Map<String, String> hints);

    /** As {@link #dynamicWindow(Map)}, without hints. */
    default DynamicWindow dynamicWindow() {
        return dynamicWindow(Map.of());
    }

    /** Makes a window that has no memory until a rank attaches some. */
    DynamicWindow dynamicWindow(Map<String, String> hints);
}
