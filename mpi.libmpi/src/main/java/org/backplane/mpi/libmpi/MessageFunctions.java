package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions for messages between two ranks (chapter 3). */
@SuppressWarnings("checkstyle:MethodName")
public interface MessageFunctions {
    int MPI_Send(long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm);

    int MPI_Ssend(long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm);

    int MPI_Rsend(long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm);

    int MPI_Isend(long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm, long request);

    int MPI_Issend(
            long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm, long request);

    int MPI_Irsend(
            long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm, long request);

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

    int MPI_Sendrecv_replace(
            long buffer,
            int count,
            @Handle long type,
            int destination,
            int sendTag,
            int source,
            int receiveTag,
            @Handle long comm,
            long status);

    int MPI_Probe(int source, int tag, @Handle long comm, long status);

    int MPI_Iprobe(int source, int tag, @Handle long comm, long flag, long status);

    int MPI_Test(long request, long flag, long status);

    int MPI_Testsome(int count, long requests, long completed, long indices, long statuses);

    int MPI_Test_cancelled(long status, long flag);

    int MPI_Get_elements_x(long status, @Handle long type, long count);

    int MPI_Cancel(long request);

    int MPI_Request_free(long request);
}
