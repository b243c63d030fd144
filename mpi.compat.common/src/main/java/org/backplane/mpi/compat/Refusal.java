package org.backplane.mpi.compat;

import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.jspecify.annotations.Nullable;

/** Makes the exception for an argument that never reaches the service. */
public final class Refusal {
    private Refusal() {}

    public static MpiException of(ErrorClass kind, String detail) {
        return new MpiException(kind, "a call of package mpi", Mpi.NO_RANK, detail, null);
    }

    /** The object behind a handle, which is null once that has been freed. */
    public static <T> T ifNull(@Nullable T target, ErrorClass kind, String handle) {
        if (target == null) {
            throw of(kind, "the " + handle + " is null or has been freed; use a valid one");
        }
        return target;
    }
}
