package org.backplane.mpi.core;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Port;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.SendBuffer;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.ProgramLauncher;
import org.jspecify.annotations.Nullable;

/** One bundle's {@link Mpi} service, which knows what that bundle has left open. */
final class Consumer extends AbstractEnvironment implements Mpi {
    /** That of the bundle, if there is one. It is made only if an object needs it. */
    final Supplier<Optional<ClassLoader>> loader;

    final Source source;
    final BufferedSends bufferedSends = new BufferedSends(this);
    final Set<CoreDuplication<?>> untakenDuplicates = ConcurrentHashMap.newKeySet();

    /** Whether the job goes on after the release, so that other ranks may want what this one has locked. */
    volatile boolean leavesEarly;

    private final Set<AbstractCommunicator> open = new LinkedHashSet<>();
    private volatile @Nullable Predefined predefined;
    private volatile boolean released;

    Consumer(Source source, Supplier<Optional<ClassLoader>> loader) {
        this.loader = loader;
        this.source = source;
    }

    @Override
    public Communicator world() {
        return predefined("world").world();
    }

    @Override
    public Communicator self() {
        return predefined("self").self();
    }

    @Override
    public Optional<Intercommunicator> parent() {
        return predefined("parent")
                .parent()
                .filter(parent -> !parent.link.isBarred())
                .map(Function.identity());
    }

    @Override
    public Port openPort(Map<String, String> hints) {
        predefined("openPort");
        return CorePort.open(home(), hints);
    }

    @Override
    public Optional<String> lookup(String service, Map<String, String> hints) {
        predefined("lookup");
        return CorePort.lookup(home(), service, hints);
    }

    @Override
    public int maxTag() {
        return predefined("maxTag").session().maxTag;
    }

    @Override
    public Set<Feature> features() {
        return engagement("features").features();
    }

    @Override
    public Map<String, Object> properties() {
        return engagement("properties").properties;
    }

    @Override
    public boolean switchPoint() {
        return source.switchPoint(this);
    }

    @Override
    public void require(Feature feature) {
        try {
            source.engagement().require(feature);
        } catch (Failure failure) {
            Predefined known = predefined;
            throw failure.in("require", known == null ? NO_RANK : known.session().world.rank);
        }
    }

    @Override
    public RequestSet requests(Request... requests) {
        return new CoreRequestSet(self("requests"), requests);
    }

    @Override
    public SendBuffer sendBuffer() {
        predefined("sendBuffer");
        return bufferedSends;
    }

    @Override
    public <T> void reduce(Span<T> earlier, Span<T> later, Reduction op) {
        ((CoreCommunicator) predefined("reduce").self()).reduceLocally(earlier, later, op);
    }

    @Override
    AbstractCommunicator self(String operation) {
        return (AbstractCommunicator) predefined(operation).self();
    }

    /** Refuses an operation for which the provider lacks a feature. */
    void needs(Feature feature) {
        source.engagement().require(feature);
    }

    /** The communicator of this rank alone, even after a release. MPI must have started. */
    AbstractCommunicator home() {
        return (AbstractCommunicator) Objects.requireNonNull(predefined).self();
    }

    Optional<ProgramLauncher> launcher() {
        return source.engagement().launcher.get();
    }

    boolean isReleased() {
        return released;
    }

    /** Answers for a new communicator until it is closed. */
    <C extends AbstractCommunicator> C adopt(C communicator) {
        synchronized (this) {
            if (!released) {
                open.add(communicator);
                return communicator;
            }
        }
        communicator.revoke();
        return communicator;
    }

    CoreCommunicator world(String operation) {
        return predefined(operation).world();
    }

    synchronized List<AbstractCommunicator> communicators() {
        return List.copyOf(open);
    }

    synchronized void forget(AbstractCommunicator communicator) {
        open.remove(communicator);
    }

    /** Withdraws the bundle's receives and closes its communicators. Its sends are still delivered. */
    void release() {
        List<AbstractCommunicator> left;
        synchronized (this) {
            released = true;
            left = List.copyOf(open);
            open.clear();
        }
        source.leave(this);
        left.forEach(AbstractCommunicator::revoke);
        Predefined known = predefined;
        if (known != null) {
            known.session().cancelReceives(this);
            known.session().guards().stream()
                    .filter(guard -> guard.consumer == this)
                    .forEach(Guard::revoke);
        }
    }

    static Failure stale() {
        return new Failure(
                ErrorClass.UNAVAILABLE, "this Mpi service has been released or withdrawn; get the service again");
    }

    private Predefined predefined(String operation) {
        Predefined known = predefined;
        try {
            if (released) {
                throw stale();
            }
            if (known == null) {
                source.enrol(this, this::define);
                return Objects.requireNonNull(predefined);
            }
            if (known.session().isClosed()) {
                throw source.engagement().gone();
            }
            return known;
        } catch (Failure failure) {
            throw failure.in(operation, known == null ? NO_RANK : known.session().world.rank);
        }
    }

    private Engagement engagement(String operation) {
        try {
            return source.engagement();
        } catch (Failure failure) {
            throw failure.in(operation, NO_RANK);
        }
    }

    private synchronized void define(Session session) {
        if (predefined == null) {
            predefined = new Predefined(
                    adopt(new CoreCommunicator(this, session.world)),
                    adopt(new CoreCommunicator(this, session.self)),
                    Optional.ofNullable(session.parent)
                            .filter(link -> !link.isBarred())
                            .map(link -> adopt(new CoreIntercommunicator(this, link))));
        }
    }

    private record Predefined(CoreCommunicator world, Communicator self, Optional<CoreIntercommunicator> parent) {
        Session session() {
            return world.link.session;
        }
    }
}
