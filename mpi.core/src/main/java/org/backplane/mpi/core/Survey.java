package org.backplane.mpi.core;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.backplane.mpi.MpiException;

/** What one rank has open on the provider that it would leave. Its handles are frozen. */
final class Survey {
    private static final String BUSY = "another thread is in an MPI call";

    private final Session session;
    private final List<Consumer> consumers;
    private final List<AbstractCommunicator> handles;

    /** The communicators, by a number that all its ranks give it if they have the same on it. */
    private final Map<Long, Blueprint> byNumber = new TreeMap<>();

    Survey(Session session, List<Consumer> consumers, List<AbstractCommunicator> handles) {
        this.session = session;
        this.consumers = consumers;
        this.handles = handles;
    }

    /** What keeps this rank from leaving. If nothing does, the other methods can be used. */
    Optional<String> obstacle() {
        Set<AbstractCommunicator> frozen = Set.copyOf(handles);
        // Whatever a call has made is there by the time that the call has ended, so this is asked first.
        if (handles.stream().anyMatch(handle -> handle.link.calls() > 0 || handle.link.inCompound.get())
                || consumers.stream().anyMatch(consumer -> !frozen.containsAll(consumer.communicators()))) {
            return Optional.of(BUSY);
        }
        for (Guard guard : session.guards()) {
            if (consumers.contains(guard.consumer)) {
                return Optional.of("the " + guard + " is open");
            }
        }
        if (session.reachesOutside()) {
            return Optional.of("a spawned or connected job is open");
        }

        if (consumers.stream().anyMatch(consumer -> !consumer.untakenDuplicates.isEmpty())) {
            return Optional.of("a duplicate has been started and not taken");
        }
        Set<Link> moving = handles.stream().map(handle -> handle.link).collect(Collectors.toSet());
        for (Link link : session.links()) {
            // The accounts of a link that moves are those of every consumer that shares it.
            Optional<String> unfinished =
                    link.unfinished(consumer -> moving.contains(link) || consumers.contains(consumer));
            if (unfinished.isPresent()) {
                return unfinished;
            }
        }
        try {
            handles.forEach(handle -> byNumber.putIfAbsent(number(handle), Blueprint.of(handle)));
        } catch (MpiException closed) {
            return Optional.of(BUSY);
        }
        return byNumber.size() == moving.size()
                ? Optional.empty()
                : Optional.of("two communicators cannot be told apart");
    }

    /** For each communicator its number, its size, its balance of messages and its count of collective calls. */
    String accounts() {
        return byNumber.entrySet().stream()
                .map(entry -> {
                    Link link = entry.getValue().link();
                    // The switch point itself shows that all ranks have made the same calls on the world.
                    long calls = link == session.world ? 0 : link.collectives();
                    return entry.getKey() + " " + (link.inter ? link.size + link.peers : link.size) + " "
                            + link.balance() + " " + calls;
                })
                .collect(Collectors.joining("\n"));
    }

    /** What does not add up in all ranks' accounts. Whether there is anything is the same on every rank. */
    Optional<String> discrepancy(List<String> accounts) {
        Map<Long, Total> totals = new TreeMap<>();
        for (int rank = 0; rank < accounts.size(); rank++) {
            for (String line : accounts.get(rank).lines().toList()) {
                long[] fields =
                        Stream.of(line.split(" ")).mapToLong(Long::parseLong).toArray();
                totals.merge(fields[0], new Total(rank, fields[1], 1, fields[2], fields[3], true), Total::plus);
            }
        }
        for (Map.Entry<Long, Total> entry : totals.entrySet()) {
            Total total = entry.getValue();
            Blueprint own = byNumber.get(entry.getKey());
            String title =
                    own == null || own.name().isEmpty() ? "a communicator of rank " + total.firstRank : own.name();
            if (total.present != total.members) {
                return Optional.of(title + ", or a persistent collective request on it, is open on only "
                        + total.present + " of its " + total.members + " ranks");
            }
            if (!total.inStep) {
                return Optional.of("only some ranks have made a collective call on " + title);
            }
            if (total.balance != 0) {
                return Optional.of(total.balance + " message(s) on " + title + " have not been received");
            }
        }
        return Optional.empty();
    }

    /** What a provider that has joined the job cannot take over. */
    Optional<String> misfit(Session next) {
        if (next.world.rank != session.world.rank || next.world.size != session.world.size) {
            return Optional.of("its library is in use for another job, of " + next.world.size + " rank(s)");
        }
        return byNumber.values().stream()
                .flatMap(blueprint -> blueprint.link().persistents(consumers::contains).stream())
                .filter(request -> request.tag() > next.maxTag)
                .findFirst()
                .map(request ->
                        "a persistent request has the tag " + request.tag() + ", and its tags end at " + next.maxTag);
    }

    /** The communicators, in an order that all ranks share. */
    Collection<Blueprint> blueprints() {
        return byNumber.values();
    }

    private long number(AbstractCommunicator handle) {
        long prepared = handle.link.persistents(consumers::contains).stream()
                .mapToLong(CorePersistent::number)
                .sum();
        return Ancestry.mix(Ancestry.mix(handle.line.id, Ancestry.members(handle)), prepared);
    }

    private record Total(int firstRank, long members, long present, long balance, long calls, boolean inStep) {
        Total plus(Total other) {
            return new Total(
                    firstRank,
                    members,
                    present + other.present,
                    balance + other.balance,
                    calls,
                    inStep && calls == other.calls);
        }
    }
}
