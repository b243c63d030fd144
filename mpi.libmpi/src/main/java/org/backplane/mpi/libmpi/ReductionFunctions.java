package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions for users' reductions and local ones (sections 5.9.5 and 5.9.7). */
@SuppressWarnings("checkstyle:MethodName")
public interface ReductionFunctions {
    int MPI_Op_create(long function, int commutative, long made);

    int MPI_Op_free(long op);

    int MPI_Reduce_local(long earlier, long later, int count, @Handle long type, @Handle long op);

    /** An {@code MPI_User_function}. Every argument is a pointer. */
    @FunctionalInterface
    interface UserFunction {
        void apply(long earlier, long later, long count, long type);
    }
}
