package mpi;

/** A rank's two partners along an axis of a grid. */
@SuppressWarnings("checkstyle:MemberName") // The names are mpiJava's.
public class ShiftParms {
    public int rank_source;
    public int rank_dest;

    ShiftParms(int source, int dest) {
        this.rank_source = source;
        this.rank_dest = dest;
    }
}
