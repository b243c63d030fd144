package org.backplane.benchmarks.start;

import org.backplane.Backplane;

/** A job that only starts, meets and ends. */
public final class BackplaneStart {
    public static void main(String[] args) {
        Backplane.mpi().world().barrier();
    }
}
