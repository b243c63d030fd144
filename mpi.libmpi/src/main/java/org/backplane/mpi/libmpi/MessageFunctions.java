package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions for messages between two ranks and their datatypes (chapters 3 and 4). */
@SuppressWarnings("checkstyle:MethodName")
public interface MessageFunctions extends ReceiveFunctions {
    int MPI_Send(long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm);

    int MPI_Ssend(long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm);

    int MPI_Rsend(long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm);

    int MPI_Isend(long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm, long request);

    int MPI_Issend(
            long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm, long request);

    int MPI_Irsend(
            long buffer, int count, @Handle long type, int destination, int tag, @Handle long comm, long request);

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

    int MPI_Mprobe(int source, int tag, @Handle long comm, long message, long status);

    int MPI_Improbe(int source, int tag, @Handle long comm, long flag, long message, long status);

    int MPI_Imrecv(long buffer, int count, @Handle long type, long message, long request);

    int MPI_Start(long request);

    int MPI_Test(long request, long flag, long status);

    int MPI_Testsome(int count, long requests, long completed, long indices, long statuses);

    int MPI_Test_cancelled(long status, long flag);

    int MPI_Get_elements_x(long status, @Handle long type, long count);

    int MPI_Cancel(long request);

    int MPI_Request_free(long request);

    int MPI_Type_indexed(int count, long lengths, long offsets, @Handle long element, long made);

    int MPI_Type_create_resized(@Handle long type, long lowerBound, long extent, long made);

    int MPI_Type_commit(long type);

    int MPI_Type_free(long type);
}
