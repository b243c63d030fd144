package org.backplane.mpi.core;

import java.util.OptionalInt;
import java.util.function.Function;
import org.backplane.mpi.Environment;
import org.backplane.mpi.StandardVersion;
import org.backplane.mpi.spi.Failure;

/** Passes questions on to the provider, as calls that keep it from being finalised meanwhile. */
abstract class AbstractEnvironment implements Environment {
    @Override
    public final String processorName() {
        return ask("processorName", Environment::processorName);
    }

    @Override
    public final double time() {
        AbstractCommunicator self = self("time");
        try (Lane lane = self.enter(Link.ORDINARY)) {
            return self.link.session.backend.environment().time();
        } catch (Failure failure) {
            throw self.failed("time", failure);
        }
    }

    @Override
    public final double timeResolution() {
        return ask("timeResolution", Environment::timeResolution);
    }

    @Override
    public final boolean isTimeGlobal() {
        return ask("isTimeGlobal", Environment::isTimeGlobal);
    }

    @Override
    public final StandardVersion standardVersion() {
        return ask("standardVersion", Environment::standardVersion);
    }

    @Override
    public final String libraryVersion() {
        return ask("libraryVersion", Environment::libraryVersion);
    }

    @Override
    public final OptionalInt applicationNumber() {
        return ask("applicationNumber", Environment::applicationNumber);
    }

    @Override
    public final OptionalInt universeSize() {
        return ask("universeSize", Environment::universeSize);
    }

    /** The communicator of this rank alone, for which MPI may have to start. */
    abstract AbstractCommunicator self(String operation);

    private <T> T ask(String operation, Function<Environment, T> question) {
        AbstractCommunicator self = self(operation);
        return self.ask(operation, structure -> question.apply(self.link.session.backend.environment()));
    }
}
