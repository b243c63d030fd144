package org.backplane.mpi.libmpi;

import java.io.File;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;

/**
 * Whether there is memory for a window, on which its ranks agree before the library is asked. Libraries keep the parts
 * of one host in {@code /dev/shm}, of which a container often has 64 MiB. Without room there, Open MPI fails on one
 * rank and leaves the others waiting, and MPICH gives memory that faults when it is touched.
 *
 * @param told {@link Extents#EACH} numbers of each rank: its bytes or {@link #REFUSED}, its host, and the room there
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Headroom(long[] told) {
    private static final long REFUSED = -1;
    private static final File FOLDER = new File("/dev/shm");

    /** For a library's own state, and its rounding to pages. */
    private static final long SPARE_BYTES = 1 << 16;

    /** Open MPI wants a twentieth more than it takes. */
    private static final double MARGIN = 1.06;

    /** What a rank tells the others. */
    static long[] of(Library library, long bytes) {
        long room = FOLDER.isDirectory() ? FOLDER.getUsableSpace() : Long.MAX_VALUE;
        long host = new NativeEnvironment(library).processorName().hashCode();
        try {
            Staging.borrow(library, bytes).close();
            return new long[] {bytes, host, room};
        } catch (Failure refused) {
            return new long[] {REFUSED, host, room};
        }
    }

    /** Fails on all ranks if the system has refused any one its memory. */
    void requireMemory() {
        for (int at = 0; at < told.length; at += Extents.EACH) {
            if (told[at] == REFUSED) {
                throw new Failure(
                        ErrorClass.RESOURCE,
                        "the system refused the memory for the part of rank " + at / Extents.EACH + "; ask for less");
            }
        }
    }

    /** Describes a host whose ranks' parts do not fit in its shared memory. A rank alone needs none. */
    Optional<String> shortage() {
        Map<Long, Double> needs = new HashMap<>();
        Map<Long, Long> rooms = new HashMap<>();
        for (int at = 0; at < told.length; at += Extents.EACH) {
            boolean accompanied = needs.containsKey(told[at + 1]);
            double need = needs.merge(told[at + 1], (told[at] + SPARE_BYTES) * MARGIN, Double::sum);
            long room = rooms.merge(told[at + 1], told[at + 2], Math::min);
            if (accompanied && need > room) {
                return Optional.of("the window needs at least " + (long) need + " bytes of " + FOLDER
                        + " on the host of rank " + at / Extents.EACH + ", which has " + room + " free");
            }
        }
        return Optional.empty();
    }
}
