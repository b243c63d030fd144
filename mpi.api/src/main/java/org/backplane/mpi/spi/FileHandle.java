package org.backplane.mpi.spi;

import java.util.Map;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A provider's open file, seen as bytes. The core keeps the pointers, converts representations, and has checked that
 * all ranks make a collective call with fit arguments. One thread calls it at a time.
 */
@ConsumerType
public interface FileHandle extends JointHandle {
    /** The most bytes in one transfer. */
    int LONGEST_TRANSFER = 1 << 30;

    long size();

    /** Collective. */
    void resize(long bytes);

    /** Collective, and only for a file that can be written. */
    void sync();

    /** Collective. */
    void setAtomic(boolean atomic);

    Map<String, String> hints();

    /** Collective. */
    void setHints(Map<String, String> hints);

    /** Collective. The layout is ascending, and is resized only as a whole; it and its bounds begin at 0. */
    void setView(long displacement, Layout<Byte> layout, Map<String, String> hints);

    /**
     * Moves the bytes of a retained span. A read does not reach beyond the end of the file. A collective transfer joins
     * the other ranks' even if the span cannot be used.
     *
     * @param position the number of the view's bytes before the first
     * @return the number of bytes that were moved
     */
    long transfer(Span<?> data, long position, boolean writes, boolean collective);
}
