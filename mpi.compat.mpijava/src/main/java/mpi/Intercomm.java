package mpi;

import org.backplane.mpi.Intercommunicator;

/** A communicator between two groups. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Intercomm extends Comm {
    Intercomm(Intercommunicator communicator) {
        super(communicator);
    }

    public int Remote_size() {
        return MPI.call(() -> both().remoteSize());
    }

    public Group Remote_group() {
        return new Group(MPI.call(() -> both().remoteGroup()));
    }

    public Intracomm Merge(boolean high) {
        return new Intracomm(
                MPI.call(() -> both().merge(high ? Intercommunicator.Side.HIGH : Intercommunicator.Side.LOW)));
    }

    private Intercommunicator both() {
        return (Intercommunicator) api();
    }
}
