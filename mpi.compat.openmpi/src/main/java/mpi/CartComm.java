package mpi;

import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Shift;
import org.backplane.mpi.compat.Topologies;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks lie on a grid. */
public final class CartComm extends Intracomm {
    CartComm(@Nullable Cartesian grid) {
        super(grid);
    }

    @Override
    public CartComm clone() {
        return (CartComm) super.clone();
    }

    @Override
    public CartComm dup() throws MPIException {
        return (CartComm) super.dup();
    }

    @Override
    public CartComm iDup() throws MPIException {
        return (CartComm) super.iDup();
    }

    @Override
    public CartComm dupWithInfo(Info info) throws MPIException {
        return (CartComm) super.dupWithInfo(info);
    }

    public CartParms getTopo() throws MPIException {
        return handler.call(
                () -> new CartParms(Topologies.lengths(grid()), Topologies.periods(grid()), grid().coordinates()));
    }

    public int getRank(int[] coords) throws MPIException {
        return handler.call(() -> grid().rankAt(coords));
    }

    public int[] getCoords(int rank) throws MPIException {
        return handler.call(() -> grid().coordinates(rank));
    }

    public ShiftParms shift(int direction, int disp) throws MPIException {
        Shift shift = handler.call(() -> grid().shift(direction, disp));
        return new ShiftParms(MPI.WILDCARDS.fromRank(shift.source()), MPI.WILDCARDS.fromRank(shift.destination()));
    }

    public CartComm sub(boolean[] remainDims) throws MPIException {
        return make(() -> new CartComm(Topologies.subGrid(grid(), remainDims)));
    }

    public int map(int[] dims, boolean[] periods) throws MPIException {
        return handler.call(() -> Topologies.place(api(), MPI.UNDEFINED, dims));
    }

    public static void createDims(int nnodes, int[] dims) throws MPIException {
        MPI.run(() -> Topologies.balance(nnodes, dims));
    }

    @Override
    Comm blank() {
        return new CartComm(null);
    }

    private Cartesian grid() {
        return (Cartesian) api();
    }
}
