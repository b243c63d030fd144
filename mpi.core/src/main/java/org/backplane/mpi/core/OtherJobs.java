package org.backplane.mpi.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Port;
import org.backplane.mpi.Spawn;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** Spawns jobs, and meets them at ports. Only the root has the arguments, so it tells the others if it refuses them. */
record OtherJobs(CoreCommunicator group) {
    Intercommunicator spawn(List<Spawn> spawns, int root) {
        return group.compound("spawn", root, () -> {
            List<Dynamics.Children> children = onRoot(root, List.of(), () -> prepare(spawns));
            return derive("spawn", () -> dynamics().spawn(group.link.context, children, root));
        });
    }

    Intercommunicator accept(@Nullable Port port, int root, Map<String, String> hints) {
        List<Guard.Call> keptOpen = new ArrayList<>(1);
        try {
            return meet("accept", true, root, hints, () -> {
                if (!(port instanceof CorePort own) || own.guard.session != group.link.session) {
                    throw new Failure(
                            ErrorClass.PORT,
                            "the root's port is " + port + "; open one with this provider's Mpi.openPort");
                }
                keptOpen.add(own.guard.enter());
                return own.name();
            });
        } finally {
            keptOpen.forEach(Guard.Call::close);
        }
    }

    Intercommunicator connect(@Nullable String port, int root, Map<String, String> hints) {
        return meet("connect", false, root, hints, () -> Objects.requireNonNullElse(port, ""));
    }

    private Intercommunicator meet(
            String operation, boolean accepts, int root, Map<String, String> hints, Supplier<String> port) {
        return group.compound(operation, root, () -> {
            Address address = onRoot(root, new Address("", Map.of()), () -> {
                group.consumer.needs(Feature.PORTS);
                Address own = new Address(port.get(), Hints.checked(hints));
                dynamics().checkPort(own.port(), own.hints());
                return own;
            });
            return derive(
                    operation,
                    () -> dynamics().meet(group.link.context, accepts, address.port(), address.hints(), root));
        });
    }

    private List<Dynamics.Children> prepare(List<Spawn> spawns) {
        List<Spawn> own = List.copyOf(spawns);
        if (own.isEmpty()) {
            throw new Failure(ErrorClass.ARGUMENT, "there is nothing to spawn; give a program or a command");
        }
        if (group.consumer.launcher().isPresent() || own.stream().noneMatch(OtherJobs::isProgram)) {
            group.consumer.needs(Feature.SPAWN);
        }
        List<Dynamics.Children> children = own.stream()
                .map(spawn -> new Dynamics.Children(spawn.withHints(Hints.checked(spawn.hints())), command(spawn)))
                .toList();
        dynamics().checkSpawn(children);
        return children;
    }

    private List<String> command(Spawn spawn) {
        if (!isProgram(spawn)) {
            return Stream.concat(Stream.of(spawn.name()), spawn.arguments().stream())
                    .toList();
        }
        return group.consumer
                .launcher()
                .orElseThrow(() -> new Failure(
                        ErrorClass.UNSUPPORTED,
                        "only a job that 'backplane run' has started can spawn a program, and not a test or a"
                                + " framework of your own; run '" + spawn.name()
                                + "' and its parent with that command"))
                .command(spawn);
    }

    private static boolean isProgram(Spawn spawn) {
        return spawn.kind() == Spawn.Kind.PROGRAM;
    }

    /** Gives the root what it has prepared and the others {@code elsewhere}, or throws the root's failure on all. */
    private <T> T onRoot(int root, T elsewhere, Supplier<T> preparation) {
        T prepared = elsewhere;
        Failure failure = null;
        try {
            prepared = group.rank() == root ? preparation.get() : elsewhere;
        } catch (Failure refusal) {
            failure = refusal;
        } catch (RuntimeException e) {
            failure = new Failure(ErrorClass.ARGUMENT, "the root's arguments cannot be used: " + e, e);
        }
        Verdict.share(group, failure, root);
        return prepared;
    }

    private Intercommunicator derive(String operation, Supplier<Context> call) {
        return group.derive(operation, structure -> call.get(), CoreIntercommunicator::new);
    }

    private Dynamics dynamics() {
        return group.link.session.dynamics;
    }

    private record Address(String port, Map<String, String> hints) {}
}
