package org.backplane.mpi.libmpi;

import org.backplane.mpi.spi.WireType;

/**
 * The way around {@link Quirk#COUNTS_POSTS}. A target tells each origin of its exposure with an empty message on the
 * window's own communicator, and the library is told to check nothing. The core sees to a rank's own exposure.
 */
record Invitations(NativeContext context) {
    void send(int[] origins) {
        Library library = context.library;
        for (int origin : origins) {
            if (origin != context.rank()) {
                library.check(library.c.MPI_Send(0, 0, library.type(WireType.BYTE), origin, 0, context.handle));
            }
        }
    }

    void await(int[] targets) {
        Library library = context.library;
        try (Arguments arguments = library.arguments()) {
            long status = arguments.room(library.status.bytes());
            for (int target : targets) {
                if (target != context.rank()) {
                    library.check(
                            library.c.MPI_Recv(0, 0, library.type(WireType.BYTE), target, 0, context.handle, status));
                }
            }
        }
    }
}
