package org.backplane.mpi.compat;

import org.backplane.mpi.Mpi;

/** The numbers that an API has for the special ranks and tag, and their translation both ways. */
public record Wildcards(int anySource, int anyTag, int noRank, int root) {
    public int toRank(int rank) {
        if (rank >= 0) {
            return rank;
        }
        if (rank == anySource) {
            return Mpi.ANY_SOURCE;
        }
        if (rank == noRank) {
            return Mpi.NO_RANK;
        }
        return rank == root ? Mpi.ROOT : rank;
    }

    public int toTag(int tag) {
        return tag == anyTag ? Mpi.ANY_TAG : tag;
    }

    public int fromRank(int rank) {
        if (rank == Mpi.NO_RANK) {
            return noRank;
        }
        return rank == Mpi.ANY_SOURCE ? anySource : rank;
    }

    public int fromTag(int tag) {
        return tag == Mpi.ANY_TAG ? anyTag : tag;
    }
}
