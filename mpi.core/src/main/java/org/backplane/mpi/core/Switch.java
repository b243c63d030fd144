package org.backplane.mpi.core;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.backplane.mpi.Mpi;

/**
 * One attempt, by all ranks, to move the following service to another provider. While it is open, other threads wait at
 * the door of each communicator. Every decision is made from what all ranks have said, so all decide alike.
 */
final class Switch implements AutoCloseable {
    private static final String SEPARATOR = "\0";

    private final CoreCommunicator world;
    private final Team team;
    private final Engagement source;
    private final Wish wish;
    private final boolean bothPresent;
    private final Session from;
    private final List<Consumer> consumers;
    private final List<AbstractCommunicator> handles;

    Switch(CoreCommunicator world, Engagement source, Wish wish, List<Consumer> consumers) {
        this.world = world;
        this.source = source;
        this.wish = wish;
        Engagement target = wish.target();
        boolean targetPresent = target == null || target.hold();
        this.bothPresent = source.hold() && targetPresent;
        // The new library may need the team on a thread of its own, so that has a handle which is not frozen.
        CoreCommunicator unfrozen = new CoreCommunicator(world.consumer, world.link);
        unfrozen.internal = true;
        this.team = new Team(unfrozen);
        this.from = world.link.session;
        this.consumers = consumers;
        this.handles = consumers.stream()
                .flatMap(consumer -> consumer.communicators().stream())
                .toList();
        handles.forEach(AbstractCommunicator::freeze);
    }

    /** Moves everything, or nothing. {@code arrival} is given the new provider before any handle leads there. */
    Optional<Refusal> attempt(java.util.function.Consumer<Engagement> arrival) {
        Survey survey = new Survey(from, consumers, handles);
        Engagement target = wish.target();
        String obstacle = target == null
                ? wish.problem()
                : !bothPresent
                        ? "a provider is being stopped"
                        : target.provider
                                .obstacle(team.size())
                                .or(survey::obstacle)
                                .orElse("");
        String library = target == null ? "" : target.release() + (target == source ? ", which is in use" : "");
        String own =
                String.join(SEPARATOR, wish.text(), obstacle, library, obstacle.isEmpty() ? survey.accounts() : "");
        List<String[]> reports = team.allGather(own).stream()
                .map(report -> report.split(SEPARATOR, -1))
                .toList();
        Optional<Refusal> refusal = disagreement(column(reports, 0))
                .or(() -> firstOf(column(reports, 1)))
                .or(() -> disagreement(column(reports, 2)))
                .or(() -> survey.discrepancy(column(reports, 3)).map(reason -> Refusal.of(wish.text(), reason)));
        if (target == null || refusal.isPresent()) {
            return refusal;
        }
        Session next = join(target);
        try (Rebuilding rebuilding = new Rebuilding(from, next)) {
            refusal = firstOf(team.allGather(survey.misfit(next).orElse("")))
                    .or(() -> firstOf(team.allGather(rebuilding.make(survey.blueprints()))));
            if (refusal.isEmpty()) {
                arrival.accept(target);
                commit(rebuilding);
            }
        }
        return refusal;
    }

    @Override
    public void close() {
        handles.forEach(AbstractCommunicator::thaw);
        source.letGo();
        Optional.ofNullable(wish.target()).ifPresent(Engagement::letGo);
    }

    private Session join(Engagement target) {
        try {
            return target.session(team);
        } catch (RuntimeException failure) {
            throw fatal(target.name() + " has failed while it started", failure);
        }
    }

    private void commit(Rebuilding rebuilding) {
        try {
            rebuilding.commit(handles);
        } catch (RuntimeException failure) {
            throw fatal("the new provider has failed while it took over", failure);
        }
    }

    /** The other ranks may be waiting inside the new library, where nothing can reach them. */
    private RuntimeException fatal(String what, RuntimeException cause) {
        System.getLogger(Mpi.CONFIGURATION)
                .log(
                        System.Logger.Level.ERROR,
                        "rank " + team.rank() + ": " + what + ", which cannot be undone: " + cause.getMessage());
        if (team.size() > 1) {
            world.abort(1);
        }
        return cause;
    }

    private static Optional<Refusal> disagreement(List<String> wishes) {
        return IntStream.range(1, wishes.size())
                .filter(rank -> !wishes.get(rank).equalsIgnoreCase(wishes.get(0)))
                .mapToObj(rank -> new Refusal(
                        "rank 0 prefers " + wishes.get(0) + ", and rank " + rank + " " + wishes.get(rank)
                                + "; give all ranks the same providers and configuration",
                        "disagreement",
                        true))
                .findFirst();
    }

    private Optional<Refusal> firstOf(List<String> problems) {
        return IntStream.range(0, problems.size())
                .filter(rank -> !problems.get(rank).isEmpty())
                .mapToObj(rank -> Refusal.of(wish.text(), "on rank " + rank + ", " + problems.get(rank)))
                .findFirst();
    }

    private static List<String> column(List<String[]> reports, int index) {
        return reports.stream().map(report -> report[index]).toList();
    }

    /**
     * Why all ranks stay.
     *
     * @param key the same for reasons that differ only in their numbers
     * @param mayPass whether it is likely to go away by itself
     */
    record Refusal(String reason, String key, boolean mayPass) {
        static Refusal of(String wish, String cause) {
            return new Refusal(
                    "cannot switch to " + wish + ", because " + cause, wish + cause.replaceAll("\\d", ""), false);
        }
    }
}
