package mpi;

import org.backplane.mpi.Intercommunicator;
import org.jspecify.annotations.Nullable;

/** A communicator between two groups. */
public final class Intercomm extends Comm {
    Intercomm(@Nullable Intercommunicator communicator) {
        super(communicator);
    }

    @Override
    public Intercomm clone() {
        return (Intercomm) super.clone();
    }

    @Override
    public Intercomm dup() throws MPIException {
        return (Intercomm) super.dup();
    }

    @Override
    public Intercomm iDup() throws MPIException {
        return (Intercomm) super.iDup();
    }

    @Override
    public Intercomm dupWithInfo(Info info) throws MPIException {
        return (Intercomm) super.dupWithInfo(info);
    }

    public int getRemoteSize() throws MPIException {
        return handler.call(() -> both().remoteSize());
    }

    public Group getRemoteGroup() throws MPIException {
        return new Group(handler.call(() -> both().remoteGroup()));
    }

    public Intracomm merge(boolean high) throws MPIException {
        return child(new Intracomm(
                handler.call(() -> both().merge(high ? Intercommunicator.Side.HIGH : Intercommunicator.Side.LOW))));
    }

    public static Intercomm getParent() throws MPIException {
        return new Intercomm(MPI.call(() -> MPI.BINDING.mpi().parent()).orElse(null));
    }

    @Override
    Comm blank() {
        return new Intercomm(null);
    }

    private Intercommunicator both() {
        return (Intercommunicator) api();
    }
}
