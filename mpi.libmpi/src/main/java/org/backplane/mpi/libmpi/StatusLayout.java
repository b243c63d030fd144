package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The size of {@code MPI_Status}, and where its fields are.
 *
 * @param length how to get a message's length, which the standard leaves in private fields; reading them saves a call
 *     on every receive. It is null if their layout is not known, and the library is then asked.
 */
public record StatusLayout(
        int bytes, int source, int tag, int error, @Nullable Length length) {
    /** Reads a message's length. */
    @FunctionalInterface
    public interface Length {
        /** The number of bytes in the message whose status starts at {@code at}. */
        long read(ByteBuffer statuses, int at);
    }
}
