package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Port;
import org.backplane.mpi.Request;
import org.backplane.mpi.Spawn;

/** Ports, disconnecting, and the spawns that are refused. Those that succeed cost JVMs, and have a job of their own. */
final class ProcessCases extends Topic {
    ProcessCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void firstJobHasNoParent() {
        expectEqual(mpi.parent(), Optional.empty());
    }

    @Case
    void disconnectWaitsForRequests() {
        Communicator copy = world.duplicate();
        int[] got = new int[20_000];
        Request receive = copy.async().receive(Span.of(got), previous, TAG);
        Request send = copy.async().send(Span.of(IntStream.range(0, got.length).toArray()), next, TAG);
        copy.disconnect();
        expectEqual(receive.test(), Optional.of(received(previous, TAG, got.length)));
        expect(send.test().isPresent(), "the send has completed");
        expectEqual(got[got.length - 1], got.length - 1);
        refused(ErrorClass.COMMUNICATOR, "barrier", copy::barrier, "closed");
        refused(ErrorClass.COMMUNICATOR, "disconnect", copy::disconnect, "closed");
        copy.close();
        refused(ErrorClass.COMMUNICATOR, "disconnect", world::disconnect, "MPI_COMM_WORLD");
        expectWorking(world);
    }

    @Case
    void refusedSpawnIsThrownOnEveryRank() {
        need(Feature.SPAWN, "only then are the arguments looked at");
        int root = size - 1;
        Function<Spawn, Runnable> spawning = what -> () -> world.spawn(rank == root ? List.of(what) : List.of(), root);
        Spawn known = Spawn.program(MpiConformance.PROGRAM);
        refused(ErrorClass.SPAWN, "spawn", spawning.apply(Spawn.program("no-such")), "no-such", MpiConformance.PROGRAM);
        refused(ErrorClass.SPAWN, "spawn", spawning.apply(known.withRanks(1_000_000)), "at most", 1_000_000);
        refused(ErrorClass.ARGUMENT, "spawn", spawning.apply(known.withHints(Map.of("host", ""))), "host", "empty");
        refused(ErrorClass.ARGUMENT, "spawn", world::spawn, "nothing to spawn");
        refused(ErrorClass.ROOT, "spawn", () -> world.spawn(List.of(known), size), size);
        if (mpi.features().contains(Feature.NATIVE)) {
            refused(ErrorClass.SPAWN, "spawn", spawning.apply(Spawn.command("no-such")), "no-such", "PATH");
            refused(ErrorClass.SPAWN, "spawn", spawning.apply(Spawn.command("/etc/passwd")), "no executable");
            refused(
                    ErrorClass.SPAWN,
                    "spawn",
                    spawning.apply(known.withHints(Map.of("wdir", "/no/such"))),
                    "no folder");
            refused(
                    ErrorClass.SPAWN,
                    "spawn",
                    spawning.apply(known.withArguments(List.of("x".repeat(100_000)))),
                    "longer");
        } else {
            refused(ErrorClass.UNSUPPORTED, "spawn", spawning.apply(Spawn.command("true")), "threads");
        }
        expectWorking(world);
    }

    @Case
    void missingFeaturesAreNamed() {
        assume(!mpi.features().containsAll(List.of(Feature.SPAWN, Feature.PORTS)), "the provider has both features");
        if (!mpi.features().contains(Feature.SPAWN)) {
            refused(ErrorClass.UNSUPPORTED, "spawn", () -> world.spawn(Spawn.program(MpiConformance.PROGRAM)), "spawn");
        }
        if (!mpi.features().contains(Feature.PORTS)) {
            refused(ErrorClass.UNSUPPORTED, "openPort", mpi::openPort, "ports");
            refused(ErrorClass.UNSUPPORTED, "lookup", () -> mpi.lookup("any"), "ports");
            refused(ErrorClass.UNSUPPORTED, "connect", () -> world.connect("any", 0), "ports");
        }
        expectWorking(world);
    }

    @Case
    void groupsMeetAtAPublishedPort() {
        need(Feature.PORTS, "it opens one");
        needRanks(2);
        try (Communicator side = world.split(rank % 2);
                Port port = rank == 0 ? mpi.openPort() : null) {
            if (port != null) {
                port.publish("meeting");
            }
            world.barrier();
            for (int round = 0; round < 2; round++) {
                Intercommunicator across = rank % 2 == 0
                        ? side.accept(port, 0)
                        : side.connect(rank == 1 ? mpi.lookup("meeting").orElseThrow() : null, 0);
                expectEqual(across.remoteGroup(), those(process -> process % 2 != rank % 2));
                expectWorking(across);
                across.disconnect();
            }
        }
        world.barrier();
        expectEqual(mpi.lookup("meeting"), Optional.empty());
    }

    @Case
    void namesComeAndGo() {
        need(Feature.PORTS, "it opens one");
        String service = "org.example/rank-" + rank;
        Port port = mpi.openPort();
        port.publish(service);
        expectEqual(mpi.lookup(service), Optional.of(port.name()));
        refused(ErrorClass.NAME, "publish", () -> port.publish(service), "already");
        refused(ErrorClass.NAME, "publish", () -> port.publish("two words"), "two words");
        port.unpublish(service);
        expectEqual(mpi.lookup(service), Optional.empty());
        refused(ErrorClass.NAME, "unpublish", () -> port.unpublish(service), "not published");
        port.close();
        port.close();
        refused(ErrorClass.PORT, "publish", () -> port.publish(service), "closed");
        refused(ErrorClass.PORT, "accept", () -> world.accept(port, 0), "closed");
        refused(ErrorClass.PORT, "accept", () -> world.accept(null, 0), "openPort");
        refused(ErrorClass.PORT, "connect", () -> world.connect("nonsense", 0), "nonsense");
        expectWorking(world);
    }
}
