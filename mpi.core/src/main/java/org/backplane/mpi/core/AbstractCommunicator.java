package org.backplane.mpi.core;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.backplane.diagnosis.Observation;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Attributes;
import org.backplane.mpi.Comparison;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Group;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.Structure;
import org.jspecify.annotations.Nullable;

/** A user's handle to a communicator: its identity, its lifetime, and how others are derived from it. */
abstract class AbstractCommunicator extends Doorway implements AnyCommunicator {

    Ancestry.Line line;

    /** Stands for every operation that had nothing to wait for. */
    final CoreRequest completed;

    private final AttributeTable attributes = new AttributeTable();

    private volatile Map<String, String> givenHints = Map.of();

    /** Whether it is part of another handle, so that no user knows of it. */
    volatile boolean internal;

    private volatile String name;
    private volatile @Nullable Group group;

    AbstractCommunicator(Consumer consumer, Link link) {
        super(consumer, link);
        this.completed = CoreRequest.completed(this);
        this.line = link == link.session.world ? consumer.source.ancestry().world : consumer.source.ancestry().self;
        this.name = link == link.session.world
                ? "MPI_COMM_WORLD"
                : link == link.session.self ? "MPI_COMM_SELF" : link == link.session.parent ? "MPI_COMM_PARENT" : "";
    }

    @Override
    public final int rank() {
        return link.rank;
    }

    @Override
    public final int size() {
        return link.size;
    }

    @Override
    public final Group group() {
        Group known = group;
        if (known == null) {
            known = link == link.session.world
                    ? Group.of(IntStream.range(0, link.size).toArray())
                    : ask("group", structure -> Group.of(structure.members(false)));
            group = known;
        }
        return known;
    }

    @Override
    public final Comparison compare(AnyCommunicator other) {
        AbstractCommunicator that = sibling("compare", "other", other);
        if (link == that.link) {
            return Comparison.IDENTICAL;
        }
        Comparison local = group().compare(that.group());
        Comparison remote = peerGroup().compare(that.peerGroup());
        Comparison worse = local.compareTo(remote) > 0 ? local : remote;
        return worse == Comparison.IDENTICAL ? Comparison.CONGRUENT : worse;
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final void setName(String newName) {
        name = ask("setName", structure -> {
            structure.setName(Checks.name(newName));
            return newName;
        });
    }

    @Override
    public final Map<String, String> hints() {
        return ask("hints", Structure::hints);
    }

    @Override
    public final void setHints(Map<String, String> hints) {
        try (Lane lane = enter(Link.COLLECTIVE)) {
            lane.channel().structure().setHints(Hints.checked(hints));
            remember(hints);
        } catch (Failure failure) {
            throw failed("setHints", failure);
        }
    }

    @Override
    public final Attributes attributes() {
        return attributes;
    }

    @Override
    public final void abort(int status) {
        try (Lane lane = enter(Link.ORDINARY)) {
            if (status < 1 || status > 255) {
                throw new Failure(ErrorClass.ARGUMENT, "status " + status + " is out of range; use 1 to 255");
            }
            System.out.flush();
            System.err.flush();
            link.session.backend.abort(status);
        } catch (Failure failure) {
            throw failed("abort", failure);
        }
    }

    @Override
    public final Mpi mpi() {
        return consumer;
    }

    @Override
    public final void close() {
        if (!isPredefined()) {
            attributes.closeBefore(() -> {
                attributes.discard();
                shut();
                consumer.forget(this);
                if (!defer(() -> link.close())) {
                    currentLink().close();
                }
            });
        }
    }

    @Override
    public final void disconnect() {
        if (link == link.session.world || link == link.session.self) {
            throw refused("disconnect", ErrorClass.COMMUNICATOR, name + " lasts as long as the job; leave it open");
        }
        attributes.closeBefore(this::part);
    }

    @Override
    public final String toString() {
        String title = name.isEmpty() ? "communicator" : name;
        return title + " (rank " + link.rank + " of " + link.size + (closed ? ", closed)" : ")");
    }

    /** What reports call it. One without a name has the same number on all its ranks. */
    final String title() {
        return name.isEmpty() ? "communicator " + Integer.toHexString(Long.hashCode(line.id)) : name;
    }

    /** The ranks that a message can go to. */
    Group peerGroup() {
        return group();
    }

    /** This rank's neighbours, for a neighbourhood call that is under way. */
    Neighbourhood neighbourhood(Lane lane) {
        return introduceNeighbours(lane);
    }

    /** Tells the provider this rank's neighbours, unless it knows them. */
    final Neighbourhood introduceNeighbours(Lane lane) {
        Neighbourhood known = link.neighbourhood;
        if (known == null) {
            known = findNeighbourhood(lane.channel().structure());
            link.introduce(known);
        }
        return known;
    }

    Neighbourhood findNeighbourhood(Structure structure) {
        throw new Failure(ErrorClass.TOPOLOGY, "the communicator has no topology; lay it out on a grid or a graph");
    }

    /** Closes the handle on behalf of a consumer that has gone. */
    final void revoke() {
        link.revoked = true;
        shut();
        attributes.discard();
        close();
    }

    /** Leads a frozen handle to another provider's communicator. */
    final synchronized void moveTo(Link next) {
        link = next;
        completed.session = next.session;
    }

    /** The hints that the user has given, as against those that the library reports. */
    final Map<String, String> givenHints() {
        return givenHints;
    }

    final void remember(Map<String, String> hints) {
        Map<String, String> all = new HashMap<>(givenHints);
        all.putAll(hints);
        givenHints = Map.copyOf(all);
    }

    final MpiException failed(String operation, Failure failure) {
        Failure named = isPredefined() ? failure : Checks.within(name, failure);
        return named.in(operation, link.session.world.rank);
    }

    final MpiException refused(String operation, ErrorClass errorClass, String detail) {
        return failed(operation, new Failure(errorClass, detail));
    }

    /** Runs a collective operation that is made of several calls, with which no other such may interleave. */
    final <T> T compound(String operation, int root, Supplier<T> calls) {
        try {
            enter(Link.COLLECTIVE).close();
            if (root < 0 || root >= link.size) {
                throw new Failure(ErrorClass.ROOT, "root " + root + " is out of range; use 0 to " + (link.size - 1));
            }
            AtomicBoolean inCompound = link.inCompound;
            if (inCompound.getAndSet(true)) {
                throw Link.concurrent();
            }
            try {
                return calls.get();
            } finally {
                inCompound.set(false);
            }
        } catch (Failure failure) {
            throw failed(operation, failure);
        }
    }

    /** Makes a call that involves no other rank. */
    final <T> T ask(String operation, Function<Structure, T> question) {
        try (Lane lane = enter(Link.ORDINARY)) {
            return question.apply(lane.channel().structure());
        } catch (Failure failure) {
            throw failed(operation, failure);
        }
    }

    /** Makes a collective call that may give this rank a new communicator. */
    final <C extends AbstractCommunicator> Optional<C> deriveIfMember(
            String operation, Derivation derivation, BiFunction<Consumer, Link, C> handle) {
        try (Lane lane = enter(Link.COLLECTIVE)) {
            lane.join(this, operation, Observation.NONE, null, null);
            Context context = derivation.from(lane.channel().structure());
            Ancestry.Line next = derivation instanceof Apart ? line : line.next();
            if (context == null) {
                return Optional.empty();
            }
            C made = handle.apply(consumer, link.session.link(context));
            made.line = derivation instanceof Apart apart ? apart.ancestor.adopt(made, apart.tag) : next;
            return Optional.of(consumer.adopt(made));
        } catch (Failure failure) {
            throw failed(operation, failure);
        }
    }

    /** Makes a collective call that gives every rank a new communicator. */
    final <C extends AbstractCommunicator> C derive(
            String operation, Derivation derivation, BiFunction<Consumer, Link, C> handle) {
        return deriveIfMember(operation, derivation, handle)
                .orElseThrow(() -> refused(operation, ErrorClass.OTHER, "the library made no communicator"));
    }

    /** Starts to duplicate, where {@code handle} makes a communicator of the same kind. */
    final <C extends AnyCommunicator> Duplication<C> startDuplicate(
            Class<C> kind, BiFunction<Consumer, Link, AbstractCommunicator> handle) {
        try (Lane lane = enter(Link.COLLECTIVE)) {
            lane.observe(this, "startDuplicate", Observation.NONE, Observation.NONE, null);
            Ancestry.Line next = line.next();
            AttributeTable inherited = new AttributeTable();
            attributes.copyTo(inherited);
            CoreDuplication<C> request =
                    new CoreDuplication<>(this, lane.channel().structure().startDuplicate(), made -> {
                        AbstractCommunicator heir = handle.apply(consumer, made);
                        heir.line = next;
                        inherited.handTo(heir.attributes);
                        return kind.cast(consumer.adopt(heir));
                    });
            lane.pending.add(request);
            return request;
        } catch (Failure failure) {
            throw failed("startDuplicate", failure);
        }
    }

    /** Makes a duplicate, which inherits attributes. */
    final <C extends AbstractCommunicator> C copy(Derivation derivation, BiFunction<Consumer, Link, C> handle) {
        C duplicate = derive("duplicate", derivation, handle);
        if (derivation instanceof Hinting hinting) {
            duplicate.remember(hinting.hints);
        }
        return bequeath(duplicate);
    }

    /** Copies attributes to a new duplicate, which is closed if that fails. */
    private <C extends AbstractCommunicator> C bequeath(C duplicate) {
        AbstractCommunicator heir = duplicate;
        try {
            attributes.copyTo(heir.attributes);
            return duplicate;
        } catch (RuntimeException thrown) {
            try (heir) {
                throw thrown;
            }
        }
    }

    static Derivation hinting(Map<String, String> hints) {
        return new Hinting(hints);
    }

    static Derivation splitting(boolean member, int color, int key) {
        return structure -> {
            if (member && color < 0) {
                throw new Failure(
                        ErrorClass.ARGUMENT,
                        "color " + color + " is negative; use 0 or more, or splitIf to leave a rank out");
            }
            return structure.split(member ? color : Structure.NO_COLOR, key);
        };
    }

    final Derivation selecting(Group part) {
        return structure -> structure.create(ranksOf(part));
    }

    final int[] ranksOf(Group part) {
        return Checks.ranksIn(part, group(), "communicator");
    }

    /** Checks that another communicator is open, and comes from the same provider. */
    final AbstractCommunicator sibling(String operation, String argument, AnyCommunicator other) {
        if (!(other instanceof AbstractCommunicator that) || that.link.session != link.session) {
            throw refused(
                    operation,
                    ErrorClass.COMMUNICATOR,
                    "'" + argument + "' is " + other + ", which does not come from this provider's Mpi service");
        }
        if (closed || that.closed) {
            throw failed(operation, (closed ? this : that).stale());
        }
        return that;
    }

    private void part() {
        try {
            try (Lane lane = enter(Link.COLLECTIVE)) {
                if (!link.bar()) {
                    throw stale();
                }
            }
            attributes.discard();
            shut();
            consumer.forget(this);
            link.session.disconnect(link);
        } catch (Failure failure) {
            throw failed("disconnect", failure);
        }
    }

    final boolean isPredefined() {
        return link == link.session.world || link == link.session.self || link == link.session.parent;
    }

    @Override
    final Failure stale() {
        if (consumer.isReleased() || link.session.isClosed()) {
            return Consumer.stale();
        }
        return new Failure(
                ErrorClass.COMMUNICATOR,
                "the communicator " + (name.isEmpty() ? "" : "'" + name + "' ")
                        + "is closed; close it only after its last use");
    }

    /** A provider's call that makes a communicator. */
    @FunctionalInterface
    interface Derivation {
        @Nullable
        Context from(Structure structure);
    }

    /** One whose new communicator's ranks do not all, or do not alone, call on this one. They share the ancestor. */
    record Apart(Ancestry.Line ancestor, int tag, Derivation derivation) implements Derivation {
        @Override
        public @Nullable Context from(Structure structure) {
            return derivation.from(structure);
        }
    }

    private record Hinting(Map<String, String> hints) implements Derivation {
        @Override
        public @Nullable Context from(Structure structure) {
            return structure.duplicate(Hints.checked(hints));
        }
    }
}
