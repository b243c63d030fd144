package org.backplane.mpi;

/** A version of the MPI standard, such as 3.1. */
public record StandardVersion(int major, int minor) {
    @Override
    public String toString() {
        return major + "." + minor;
    }
}
