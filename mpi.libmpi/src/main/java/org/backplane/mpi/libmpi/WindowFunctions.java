package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions for one-sided communication (chapter 11). */
@SuppressWarnings("checkstyle:MethodName")
public interface WindowFunctions {
    int MPI_Win_create(long base, long bytes, int unit, @Handle long info, @Handle long comm, long made);

    int MPI_Win_allocate(long bytes, int unit, @Handle long info, @Handle long comm, long base, long made);

    int MPI_Win_allocate_shared(long bytes, int unit, @Handle long info, @Handle long comm, long base, long made);

    int MPI_Win_shared_query(@Handle long win, int rank, long bytes, long unit, long base);

    int MPI_Win_create_dynamic(@Handle long info, @Handle long comm, long made);

    int MPI_Win_attach(@Handle long win, long base, long bytes);

    int MPI_Win_detach(@Handle long win, long base);

    int MPI_Win_free(long win);

    int MPI_Win_get_group(@Handle long win, long group);

    int MPI_Win_set_errhandler(@Handle long win, @Handle long handler);

    int MPI_Win_set_name(@Handle long win, long name);

    int MPI_Win_set_info(@Handle long win, @Handle long info);

    int MPI_Win_get_info(@Handle long win, long info);

    int MPI_Win_fence(int assertions, @Handle long win);

    int MPI_Win_post(@Handle long group, int assertions, @Handle long win);

    int MPI_Win_wait(@Handle long win);

    int MPI_Win_test(@Handle long win, long flag);

    int MPI_Win_start(@Handle long group, int assertions, @Handle long win);

    int MPI_Win_complete(@Handle long win);

    int MPI_Win_lock(int mode, int rank, int assertions, @Handle long win);

    int MPI_Win_unlock(int rank, @Handle long win);

    int MPI_Win_lock_all(int assertions, @Handle long win);

    int MPI_Win_unlock_all(@Handle long win);

    int MPI_Win_flush(int rank, @Handle long win);

    int MPI_Win_flush_all(@Handle long win);

    int MPI_Win_flush_local(int rank, @Handle long win);

    int MPI_Win_flush_local_all(@Handle long win);

    int MPI_Put(
            long data,
            int count,
            @Handle long type,
            int rank,
            long at,
            int theirCount,
            @Handle long theirType,
            @Handle long win);

    int MPI_Rput(
            long data,
            int count,
            @Handle long type,
            int rank,
            long at,
            int theirCount,
            @Handle long theirType,
            @Handle long win,
            long request);

    int MPI_Get(
            long result,
            int count,
            @Handle long type,
            int rank,
            long at,
            int theirCount,
            @Handle long theirType,
            @Handle long win);

    int MPI_Rget(
            long result,
            int count,
            @Handle long type,
            int rank,
            long at,
            int theirCount,
            @Handle long theirType,
            @Handle long win,
            long request);

    int MPI_Accumulate(
            long data,
            int count,
            @Handle long type,
            int rank,
            long at,
            int theirCount,
            @Handle long theirType,
            @Handle long op,
            @Handle long win);

    int MPI_Raccumulate(
            long data,
            int count,
            @Handle long type,
            int rank,
            long at,
            int theirCount,
            @Handle long theirType,
            @Handle long op,
            @Handle long win,
            long request);

    int MPI_Get_accumulate(
            long data,
            int count,
            @Handle long type,
            long result,
            int resultCount,
            @Handle long resultType,
            int rank,
            long at,
            int theirCount,
            @Handle long theirType,
            @Handle long op,
            @Handle long win);

    int MPI_Rget_accumulate(
            long data,
            int count,
            @Handle long type,
            long result,
            int resultCount,
            @Handle long resultType,
            int rank,
            long at,
            int theirCount,
            @Handle long theirType,
            @Handle long op,
            @Handle long win,
            long request);

    int MPI_Fetch_and_op(
            long data, long result, @Handle long type, int rank, long at, @Handle long op, @Handle long win);

    int MPI_Compare_and_swap(
            long data, long expected, long result, @Handle long type, int rank, long at, @Handle long win);
}
