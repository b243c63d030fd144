package org.backplane.mpi.spi;

import java.util.Map;
import java.util.Set;
import org.backplane.memory.Span;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.LockMode;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A provider's window, in which every distance counts bytes. It is thread-safe. The core sees to it that epochs do not
 * conflict, and that none is open when the window is freed.
 */
@ConsumerType
public interface WindowHandle extends JointHandle {
    /** Stands for every rank, where one target is expected. */
    int ALL = -1;

    /** The size of a rank's memory, which is 0 in a dynamic window. */
    long bytes(int rank);

    /** A number whose lowest four bits are those of the address from which a rank's displacements count. */
    int alignment(int rank);

    /** The memory that the provider has allocated for this rank, or in a shared window for any. */
    Span<Byte> memory(int rank);

    /** Makes the spans of {@link #memory} stale, unless something has retained them; returns whether they are. */
    boolean closeMemory();

    long attach(Span<?> memory);

    void detach(long address);

    /** Gives an epoch that its first {@link Passage#fence} begins. */
    Passage fenced();

    Passage start(int[] targets, Set<Assertion> assertions);

    /** The target may be {@link #ALL}, and then the mode is shared. */
    Passage lock(int target, LockMode mode, Set<Assertion> assertions);

    void post(int[] origins, Set<Assertion> assertions);

    /** Ends the exposure if it can, which with {@code wait} it always does, and returns whether it has. */
    boolean endExposure(boolean wait);

    void sync();

    Map<String, String> hints();

    void setHints(Map<String, String> hints);

    void setName(String name);
}
