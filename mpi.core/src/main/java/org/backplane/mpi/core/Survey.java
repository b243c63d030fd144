package org.backplane.mpi.core;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.backplane.mpi.MpiException;

/** What one rank has open on the provider that it would leave. Its handles are frozen. */
final class Survey {
    private final Session session;
    private final List<Consumer> consumers;
    private final List<AbstractCommunicator> handles;

    /** One handle for each communicator, by a number that all its ranks give it if they have the same on it. */
    private final TreeMap<Long, AbstractCommunicator> byNumber = new TreeMap<>();

    Survey(Session session, List<Consumer> consumers, List<AbstractCommunicator> handles) {
        this.session = session;
        this.consumers = consumers;
        this.handles = handles;
    }

    /** What keeps this rank from leaving. If nothing does, the other methods can be used. */
    Optional<String> obstacle() {
        for (Guard guard : session.guards()) {
            if (consumers.contains(guard.consumer)) {
                return Optional.of("the " + guard + " is open");
            }
        }
        if (session.reachesOutside()) {
            return Optional.of("a spawned or connected job is open");
        }
        if (handles.stream().anyMatch(handle -> handle.link.calls() > 0)) {
            return Optional.of("another thread is in an MPI call");
        }
        if (consumers.stream().anyMatch(consumer -> consumer.untakenDuplicates.get() > 0)) {
            return Optional.of("a duplicate has been started and not taken");
        }
        for (Link link : session.links()) {
            Optional<String> unfinished = link.unfinished(consumers::contains);
            if (unfinished.isPresent()) {
                return unfinished;
            }
        }
        try {
            handles.forEach(handle -> byNumber.putIfAbsent(number(handle), handle));
        } catch (MpiException closed) {
            return Optional.of("another thread has just closed a communicator");
        }
        return Optional.empty();
    }

    /** For each communicator its number, its size, and how many more messages this rank has sent than received. */
    String accounts() {
        return byNumber.entrySet().stream()
                .map(entry -> {
                    Link link = entry.getValue().link;
                    return entry.getKey() + " " + (link.inter ? link.size + link.peers : link.size) + " "
                            + link.balance();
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
                totals.merge(fields[0], new Total(rank, fields[1], 1, fields[2]), Total::plus);
            }
        }
        for (Map.Entry<Long, Total> entry : totals.entrySet()) {
            Total total = entry.getValue();
            AbstractCommunicator own = byNumber.get(entry.getKey());
            String title =
                    own == null || own.name().isEmpty() ? "a communicator of rank " + total.firstRank : own.name();
            if (total.present != total.members) {
                return Optional.of(title + ", or a persistent collective request on it, is open on only "
                        + total.present + " of its " + total.members + " ranks");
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
                .flatMap(handle -> handle.link.persistents(consumers::contains).stream())
                .filter(request -> request.tag() > next.maxTag)
                .findFirst()
                .map(request ->
                        "a persistent request has the tag " + request.tag() + ", and its tags end at " + next.maxTag);
    }

    /** The communicators, in an order that all ranks share. */
    Collection<AbstractCommunicator> communicators() {
        return byNumber.values();
    }

    private long number(AbstractCommunicator handle) {
        long prepared = handle.link.persistents(consumers::contains).stream()
                .mapToLong(CorePersistent::number)
                .sum();
        return Ancestry.mix(Ancestry.mix(handle.line.id, Ancestry.members(handle)), prepared);
    }

    private record Total(int firstRank, long members, long present, long balance) {
        Total plus(Total other) {
            return new Total(firstRank, members, present + other.present, balance + other.balance);
        }
    }
}
