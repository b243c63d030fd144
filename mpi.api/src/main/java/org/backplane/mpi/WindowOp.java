package org.backplane.mpi;

/** The two ways to accumulate that only windows have. */
public enum WindowOp implements Reduction {
    /** Stores the new element: an atomic write. */
    REPLACE,

    /** Keeps the old element: an atomic read, for the verbs that have a result. */
    NO_OP
}
