package org.backplane.mpi.libmpi;

import org.backplane.ffi.NativeLibrary;
import org.backplane.memory.Span;
import org.backplane.memory.spi.DeviceMemory;
import org.jspecify.annotations.Nullable;

/**
 * Whether a library can use a GPU's memory as it is. That is asked for messages between two ranks only: libraries that
 * say yes still compute some collective calls on the host, through the pointers that they are given.
 */
public final class DeviceReach {
    /** The system property that, if it is {@code true}, has device spans staged whatever the library says. */
    static final String STAGE = "org.backplane.mpi.stage";

    private final NativeLibrary library;
    private volatile @Nullable Boolean readsCuda;

    DeviceReach(NativeLibrary library) {
        this.library = library;
    }

    /** The address of a device span, whose enqueued work has then finished, or 0 if it needs staging. */
    long address(Span<?> span) {
        return span.memory() instanceof DeviceMemory device
                        && span.count() > 0
                        && span.offset() % span.type().alignment() == 0
                        && device.platform().equals("cuda")
                        && readsCuda()
                ? device.share() + span.offset()
                : 0;
    }

    /** Asked late, because the answer can depend on what MPI found when it started. */
    private boolean readsCuda() {
        Boolean known = readsCuda;
        if (known == null) {
            known = !Boolean.getBoolean(STAGE)
                    && library.find("MPIX_Query_cuda_support").isPresent()
                    && library.bind(Query.class).MPIX_Query_cuda_support() == 1;
            readsCuda = known;
        }
        return known;
    }

    /** An extension of Open MPI and MPICH. It is public only so that it can be bound. */
    @SuppressWarnings("checkstyle:MethodName")
    public interface Query {
        int MPIX_Query_cuda_support();
    }
}
