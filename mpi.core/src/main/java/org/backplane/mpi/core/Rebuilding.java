package org.backplane.mpi.core;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.backplane.mpi.Group;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Neighbourhood;

/** Makes the same communicators on another provider. Closing it frees those that no handle has taken. */
final class Rebuilding implements AutoCloseable {
    private final Session from;
    private final Session to;

    /** Each old link with its successor, in an order that all ranks share. */
    private final Map<Link, Link> successors = new LinkedHashMap<>();

    private boolean committed;

    Rebuilding(Session from, Session to) {
        this.from = from;
        this.to = to;
    }

    /** Makes a successor for each communicator, and gives the first failure or else the empty text. Collective. */
    String make(Collection<Blueprint> communicators) {
        String problem = "";
        for (Blueprint old : communicators) {
            try {
                Link link = old.link();
                Link next = link == from.world ? to.world : link == from.self ? to.self : make(old);
                successors.put(link, next);
                furnish(next, old);
            } catch (Failure | MpiException failure) {
                // The others still need this rank for the communicators that follow.
                problem = problem.isEmpty()
                        ? "it could not make a communicator of " + old.group() + ": " + failure.getMessage()
                        : problem;
            }
        }
        return problem;
    }

    /** Leads the handles to the successors. Collective, if there are persistent collective requests. */
    void commit(List<AbstractCommunicator> handles) {
        committed = true;
        Set<Consumer> consumers =
                handles.stream().map(handle -> handle.consumer).collect(Collectors.toSet());
        successors.forEach((old, next) -> {
            try (Lane lane = enter(next)) {
                for (CorePersistent request : old.persistents(consumers::contains)) {
                    if (old.dependents.remove(request)) {
                        request.moveTo(lane, to);
                        next.dependents.add(request);
                    }
                }
            }
        });
        handles.forEach(handle -> handle.moveTo(Objects.requireNonNull(successors.get(handle.link))));
    }

    @Override
    public void close() {
        successors.forEach((old, next) -> {
            if (next != to.world && next != to.self) {
                (committed ? old : next).close();
            }
        });
    }

    private Link make(Blueprint old) {
        Link plain = old.link().inter ? across(old.group(), old.peers()) : among(old.group());
        AbstractCommunicator.Derivation layout = old.layout();
        if (layout == null) {
            return plain;
        }
        try {
            return derive(plain, layout);
        } finally {
            plain.close();
        }
    }

    private static void furnish(Link made, Blueprint old) {
        try (Lane lane = enter(made)) {
            lane.channel().structure().setName(old.name());
            if (!old.hints().isEmpty()) {
                lane.channel().structure().setHints(old.hints());
            }
        }
        Neighbourhood near = old.link().neighbourhood;
        if (near != null) {
            made.introduce(near);
        }
    }

    private Link among(Group members) {
        int[] ranks = IntStream.range(0, members.size()).map(members::process).toArray();
        return derive(to.world, structure -> structure.createAmong(ranks, 0));
    }

    /** The leaders meet on a communicator of both groups, where no user's message can be. */
    private Link across(Group local, Group remote) {
        Group both = local.process(0) < remote.process(0) ? local.union(remote) : remote.union(local);
        Link bridge = among(both);
        try {
            Link side = derive(bridge, structure -> structure.split(local.process(0), 0));
            try {
                int remoteLeader = both.rankOf(remote.process(0)).orElseThrow();
                return derive(side, structure -> structure.intercommunicator(0, bridge.context, remoteLeader, 0));
            } finally {
                side.close();
            }
        } finally {
            bridge.close();
        }
    }

    private Link derive(Link parent, AbstractCommunicator.Derivation derivation) {
        try (Lane lane = enter(parent)) {
            return to.link(Objects.requireNonNull(derivation.from(lane.channel().structure())));
        }
    }

    private static Lane enter(Link link) {
        Lane lane = link.enter(Link.COLLECTIVE);
        if (lane == null) {
            throw Consumer.stale();
        }
        return lane;
    }
}
