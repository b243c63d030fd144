package org.backplane.mpi.spi;

import java.util.Set;
import org.backplane.mpi.Assertion;
import org.osgi.annotation.versioning.ConsumerType;

/** A provider's access epoch, for one thread at a time. It retains the spans of its operations until they complete. */
@ConsumerType
public interface Passage {
    /** Whether some bytes lie in one span that a rank has attached to a dynamic window. */
    boolean isAttached(int target, long address, long bytes);

    /** Starts an operation that has been checked, and moves at least one element. */
    void perform(Reach reach);

    /** As {@link #perform}, within a lock. The caller retains the result, which the transfer describes. */
    Transfer start(Reach reach);

    void fence(Set<Assertion> assertions);

    /** The target may be {@link WindowHandle#ALL}. */
    void flush(int target, boolean local);

    /** Ends the epoch, even if that fails. One of fences has had its last. The passage is not used again. */
    void end();
}
