package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions that receive into a buffer of their own. They stand apart so that a quirk can wrap them. */
@SuppressWarnings("checkstyle:MethodName")
public interface ReceiveFunctions {
    int MPI_Recv(long buffer, int count, @Handle long type, int source, int tag, @Handle long comm, long status);

    int MPI_Irecv(long buffer, int count, @Handle long type, int source, int tag, @Handle long comm, long request);

    int MPI_Sendrecv(
            long send,
            int sendCount,
            @Handle long sendType,
            int destination,
            int sendTag,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int source,
            int receiveTag,
            @Handle long comm,
            long status);
}
