package org.backplane.mpi;

/** Who else may hold the lock of a rank's part of a window. */
public enum LockMode {
    /** Others who share it. */
    SHARED,

    /** Nobody. */
    EXCLUSIVE
}
