package org.backplane.mpi.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Port;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.JointHandle;

/** A port, with the services that are published for it. */
final class CorePort implements Port {
    /** Launchers take names in a line of words, with a limit on its length. */
    private static final Pattern SERVICE = Pattern.compile("[\\w.:/@+-]{1,63}");

    final Guard guard;

    private final Opening opening;

    private CorePort(AbstractCommunicator home, Opening opening) {
        this.opening = opening;
        this.guard = Guard.of(home, opening, ErrorClass.PORT, "port");
    }

    static Port open(AbstractCommunicator home, Map<String, String> hints) {
        return home.ask("openPort", unused -> {
            home.consumer.needs(Feature.PORTS);
            Dynamics dynamics = home.link.session.dynamics;
            return new CorePort(home, new Opening(dynamics, dynamics.openPort(Hints.checked(hints)), new HashMap<>()));
        });
    }

    static Optional<String> lookup(AbstractCommunicator home, String service, Map<String, String> hints) {
        return home.ask("lookup", unused -> {
            home.consumer.needs(Feature.PORTS);
            return Optional.ofNullable(home.link.session.dynamics.lookup(checked(service), Hints.checked(hints)));
        });
    }

    @Override
    public String name() {
        return opening.name();
    }

    @Override
    public void publish(String service, Map<String, String> hints) {
        try (Guard.Call call = guard.enter()) {
            opening.publish(checked(service), Hints.checked(hints));
        } catch (Failure failure) {
            throw guard.failed("publish", failure);
        }
    }

    @Override
    public void unpublish(String service) {
        try (Guard.Call call = guard.enter()) {
            opening.unpublish(service);
        } catch (Failure failure) {
            throw guard.failed("unpublish", failure);
        }
    }

    @Override
    public void close() {
        guard.close();
    }

    @Override
    public String toString() {
        return "port " + name();
    }

    private static String checked(String service) {
        if (!SERVICE.matcher(service).matches()) {
            throw new Failure(
                    ErrorClass.NAME,
                    "'" + service + "' cannot name a service; use 1 to 63 letters, digits and characters of _.:/@+-");
        }
        return service;
    }

    /** The provider's side of a port, with the hints of each of its services. */
    private record Opening(Dynamics dynamics, String name, Map<String, Map<String, String>> services)
            implements JointHandle {
        synchronized void publish(String service, Map<String, String> hints) {
            // Libraries differ on a second publication: it may replace the first, or be lost.
            if (dynamics.lookup(service, hints) != null) {
                throw new Failure(
                        ErrorClass.NAME,
                        "the service '" + service + "' is published already; unpublish it, or use another name");
            }
            dynamics.publish(service, name, hints);
            services.put(service, hints);
        }

        synchronized void unpublish(String service) {
            Map<String, String> hints = services.remove(service);
            if (hints == null) {
                throw new Failure(
                        ErrorClass.NAME,
                        "the service '" + service + "' is not published for this port, which has " + services.keySet());
            }
            dynamics.unpublish(service, name, hints);
        }

        @Override
        public synchronized void free() {
            try {
                List.copyOf(services.keySet()).forEach(this::unpublish);
            } finally {
                dynamics.closePort(name);
            }
        }

        @Override
        public void abandon() {
            try {
                free();
            } catch (Failure nobodyToTell) {
                // The launcher drops what is left when the job ends.
            }
        }
    }
}
