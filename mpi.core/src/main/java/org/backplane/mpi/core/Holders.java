package org.backplane.mpi.core;

import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.backplane.diagnosis.Activity;
import org.backplane.diagnosis.Departure;
import org.backplane.diagnosis.Holding;
import org.backplane.diagnosis.Inventory;
import org.backplane.mpi.Mpi;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** The bundles that hold an {@link Mpi} service, and what each has open. */
final class Holders implements Inventory {
    private final BundleContext context;
    private final Map<Consumer, String> names = new ConcurrentHashMap<>();

    Holders(BundleContext context) {
        this.context = context;
    }

    Consumer add(Bundle bundle, Consumer consumer) {
        names.put(consumer, String.valueOf(bundle.getSymbolicName()));
        return consumer;
    }

    /** Names what the bundle has left open, unless all is ending: MPI lets a program end with handles open. */
    void release(Consumer consumer) {
        String name = names.remove(consumer);
        List<Holding> left = List.of();
        if (name != null && !Departure.isGeneral(context)) {
            consumer.leavesEarly = true;
            consumer.untakenDuplicates.forEach(CoreDuplication::takeIfReady);
            left = Holding.tally(name, handles(consumer));
        }
        consumer.release();
        if (!left.isEmpty()) {
            System.getLogger(Mpi.CONFIGURATION).log(Level.WARNING, Holding.released(left));
        }
    }

    @Override
    public List<Holding> holdings() {
        return names.entrySet().stream()
                .flatMap(holder -> Holding.tally(holder.getValue(), handles(holder.getKey())).stream())
                .toList();
    }

    @Override
    public Activity activity() {
        return Activities.of(names.keySet());
    }

    private static Stream<String> handles(Consumer consumer) {
        List<AbstractCommunicator> communicators = consumer.communicators();
        Stream<String> joint = communicators.stream()
                .limit(1)
                .flatMap(any -> any.link.session.guards().stream())
                .filter(guard -> guard.consumer == consumer && guard.isOpen())
                .map(Guard::toString);
        return Stream.concat(communicators.stream().flatMap(Holders::handles), joint);
    }

    private static Stream<String> handles(AbstractCommunicator communicator) {
        Stream<String> dependents = communicator.link.dependents.stream()
                .filter(dependent -> dependent.owner() == communicator)
                .map(dependent -> dependent instanceof CorePersistent ? "persistent request" : "matched message");
        String name = communicator.name();
        return communicator.isPredefined() || communicator.internal
                ? dependents
                : Stream.concat(Stream.of(name.isEmpty() ? "communicator" : "communicator '" + name + "'"), dependents);
    }
}
