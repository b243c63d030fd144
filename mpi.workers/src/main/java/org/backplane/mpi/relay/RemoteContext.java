package org.backplane.mpi.relay;

import java.io.Serializable;
import java.util.concurrent.CompletableFuture;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Neighbourhood;

/** A {@link Post}, as the caller has it. */
final class RemoteContext implements Context {
    final RemoteBackend backend;
    final Description description;

    private volatile Neighbourhood neighbourhood = Neighbourhood.NONE;

    RemoteContext(RemoteBackend backend, Description description) {
        this.backend = backend;
        this.description = description;
    }

    <V> CompletableFuture<V> call(Connection.Request<Post, V> request) {
        long number = description.number();
        return backend.relay.call(relay -> request.serve(relay.post(number)));
    }

    void tell(Connection.Notice<Post> notice) {
        long number = description.number();
        backend.relay.tell(relay -> notice.deliver(relay.post(number)));
    }

    int blocks(Collective kind, boolean sent) {
        return kind.blocks(sent, size(), remoteSize() > 0 ? remoteSize() : size(), neighbourhood);
    }

    @Override
    public int rank() {
        return description.rank();
    }

    @Override
    public int size() {
        return description.size();
    }

    @Override
    public int remoteSize() {
        return description.remoteSize();
    }

    @Override
    public void setNeighbourhood(Neighbourhood near) {
        neighbourhood = near;
        tell(post -> post.context.setNeighbourhood(near));
    }

    @Override
    public Channel openChannel() {
        return new RemoteChannel(this);
    }

    @Override
    public void free() {
        long number = description.number();
        backend.relay.tell(relay -> relay.free(number, false));
    }

    @Override
    public void abandon() {
        long number = description.number();
        backend.relay.tell(relay -> relay.free(number, true));
    }

    /** A communicator that the relay has made, and its number there. */
    record Description(long number, int rank, int size, int remoteSize) implements Serializable {}
}
