package org.backplane.mpi.relay;

import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.backplane.mpi.Environment;
import org.backplane.mpi.StandardVersion;

/** What the relay's library knows. */
record RemoteEnvironment(Connection<RemoteBackend, Relay> relay) implements Environment {
    @Override
    public String processorName() {
        return ask(Environment::processorName);
    }

    @Override
    public double time() {
        return ask(Environment::time);
    }

    @Override
    public double timeResolution() {
        return ask(Environment::timeResolution);
    }

    @Override
    public boolean isTimeGlobal() {
        return ask(Environment::isTimeGlobal);
    }

    @Override
    public StandardVersion standardVersion() {
        return ask(Environment::standardVersion);
    }

    @Override
    public String libraryVersion() {
        return ask(Environment::libraryVersion);
    }

    @Override
    public OptionalInt applicationNumber() {
        return ask(Environment::applicationNumber);
    }

    @Override
    public OptionalInt universeSize() {
        return ask(Environment::universeSize);
    }

    private <V> V ask(Question<Environment, V> question) {
        return Connection.await(
                relay.call(side -> CompletableFuture.completedFuture(question.put(side.backend.environment()))));
    }
}
