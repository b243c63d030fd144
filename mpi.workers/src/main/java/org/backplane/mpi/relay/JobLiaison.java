package org.backplane.mpi.relay;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.Optional;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Liaison;
import org.backplane.mpi.spi.MpiProvider;
import org.jspecify.annotations.Nullable;

/** This bundle's part in each rank of a job of workers. */
final class JobLiaison implements Liaison {
    private final Path socket;
    private final String version;
    private volatile @Nullable WorkerBackend worker;

    JobLiaison(Path socket, String version) {
        this.socket = socket;
        this.version = version;
    }

    @Override
    public Backend forWorker(Backend whole) {
        if (worker != null) {
            throw new Failure(ErrorClass.UNAVAILABLE, "a worker stays on the provider that it has started on");
        }
        WorkerBackend made = new WorkerBackend(whole);
        worker = made;
        return made;
    }

    @Override
    public void leave() {
        Optional.ofNullable(worker).ifPresent(WorkerBackend::leave);
    }

    @Override
    public void relay(MpiProvider provider) throws IOException, InterruptedException {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            Greeting.write(channel, version);
            new Relay(provider, new Connection<>(channel)).run();
        } catch (IOException callerHasGone) {
            Rendezvous.clear(socket);
            throw callerHasGone;
        }
    }
}
