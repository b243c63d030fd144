package mpi;

import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Shift;
import org.backplane.mpi.compat.Topologies;

/** A communicator whose ranks lie on a grid. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Cartcomm extends Intracomm {
    Cartcomm(Cartesian grid) {
        super(grid);
    }

    public CartParms Get() {
        return MPI.call(
                () -> new CartParms(Topologies.lengths(grid()), Topologies.periods(grid()), grid().coordinates()));
    }

    public int Rank(int[] coords) {
        return MPI.call(() -> grid().rankAt(coords));
    }

    public int[] Coords(int rank) {
        return MPI.call(() -> grid().coordinates(rank));
    }

    public ShiftParms Shift(int direction, int disp) {
        Shift shift = MPI.call(() -> grid().shift(direction, disp));
        return new ShiftParms(MPI.WILDCARDS.fromRank(shift.source()), MPI.WILDCARDS.fromRank(shift.destination()));
    }

    public Cartcomm Sub(boolean[] remainDims) {
        return new Cartcomm(MPI.call(() -> Topologies.subGrid(grid(), remainDims)));
    }

    public int Map(int[] dims, boolean[] periods) {
        return MPI.call(() -> Topologies.place(api(), MPI.UNDEFINED, dims));
    }

    public static void Dims_create(int nnodes, int[] dims) {
        MPI.run(() -> Topologies.balance(nnodes, dims));
    }

    private Cartesian grid() {
        return (Cartesian) api();
    }
}
