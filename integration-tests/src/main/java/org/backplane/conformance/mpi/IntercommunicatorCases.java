package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.List;
import java.util.Optional;
import org.backplane.conformance.Case;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Comparison;
import org.backplane.mpi.Group;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Request;
import org.backplane.mpi.Status;

/** Making and dividing inter-communicators. The other topics rerun their messages and collectives across them. */
final class IntercommunicatorCases extends Topic {
    private final Group evens = those(process -> process % 2 == 0);
    private final Group odds = those(process -> process % 2 == 1);
    private final Group own = rank % 2 == 0 ? evens : odds;
    private final Group other = rank % 2 == 0 ? odds : evens;

    IntercommunicatorCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void groupsKeepTheirOrder() {
        needRanks(2);
        expectSides(
                fixture.across(reversed(evens)),
                rank % 2 == 0 ? reversed(evens) : odds,
                rank % 2 == 0 ? odds : reversed(evens));
    }

    @Case
    void bridgeMattersOnlyOnTheLeaders() {
        needRanks(2);
        try (Communicator side = world.split(rank % 2);
                Communicator backwards = world.split(0, -rank)) {
            int remoteLeader = backwards.group().rankOf(other.process(0)).orElseThrow();
            expectSides(
                    side.rank() == 0
                            ? side.intercommunicator(0, backwards, remoteLeader, TAG)
                            : side.intercommunicator(0, mpi.self(), 12_345, TAG),
                    own,
                    other);
        }
    }

    @Case
    void duplicateAndCompare() {
        needRanks(2);
        try (Intercommunicator across = fixture.across(evens);
                Intercommunicator backwards = fixture.across(reversed(evens));
                Communicator side = world.split(rank % 2)) {
            Intercommunicator copy = across.duplicate();
            expectEqual(across.compare(across), Comparison.IDENTICAL);
            expectEqual(across.compare(copy), Comparison.CONGRUENT);
            expectEqual(across.compare(backwards), size > 2 ? Comparison.SIMILAR : Comparison.CONGRUENT);
            expectEqual(across.compare(side), Comparison.UNEQUAL);
            expectEqual(side.compare(across), Comparison.UNEQUAL);
            across.close();
            expectSides(copy, own, other);
        }
    }

    @Case
    void mergePutsTheLowSideFirst() {
        needRanks(2);
        try (Intercommunicator across = fixture.across(evens)) {
            for (Group low : List.of(evens, odds)) {
                try (Communicator merged =
                        across.merge(own.equals(low) ? Intercommunicator.Side.LOW : Intercommunicator.Side.HIGH)) {
                    expectEqual(merged.group(), low.union(world.group()));
                    expectWorking(merged);
                }
            }
            try (Communicator merged = across.merge(Intercommunicator.Side.HIGH)) {
                expect(
                        List.of(evens.union(odds), odds.union(evens)).contains(merged.group()),
                        "each side keeps its order");
                expectWorking(merged);
            }
        }
    }

    @Case
    void splitPairsEqualColors() {
        needRanks(2);
        try (Intercommunicator across = fixture.across(evens)) {
            expectSides(across.split(4, -rank), reversed(own), reversed(other));
            expectSides(across.split(rank / 2, 0), Group.of(rank), those(process -> process == (rank ^ 1)));
            expectSides(across.split(rank % 2, 0), own, Group.EMPTY);
            Group later = those(process -> process > 0);
            expectSides(
                    across.splitIf(rank > 0, rank > 0 ? 1 : -1, 0), own.intersection(later), other.intersection(later));
        }
    }

    @Case
    void createPairsParts() {
        needRanks(2);
        try (Intercommunicator across = fixture.across(evens)) {
            expectSides(across.create(reversed(own)), reversed(own), reversed(other));
            expectSides(
                    across.create(own.include(own.size() - 1)),
                    own.include(own.size() - 1),
                    other.include(other.size() - 1));
            expectSides(across.create(own.intersection(evens)), Group.EMPTY, Group.EMPTY);
        }
    }

    @Case
    void sendReceiveAndProbeNameRemoteRanks() {
        needRanks(2);
        try (Intercommunicator across = fixture.across(evens)) {
            int partner = across.rank() < across.remoteSize() ? across.rank() : Mpi.NO_RANK;
            Status status = partner == Mpi.NO_RANK ? Status.EMPTY : received(partner, TAG, 1);
            int[] found = {rank ^ 1};
            int[] swapped = {rank};
            Request send = across.async().send(ints(rank), partner, TAG);
            expectEqual(across.probe(ElementType.INT, partner, Mpi.ANY_TAG), status);
            expectEqual(across.sendReceive(ints(rank), partner, TAG, Span.of(found), partner, TAG), status);
            expectEqual(found[0], rank ^ 1);
            expectEqual(across.sendReceive(Span.of(swapped), Mpi.NO_RANK, TAG, partner, TAG), status);
            expectEqual(swapped[0], partner == Mpi.NO_RANK ? rank : rank ^ 1);
            send.await();
        }
    }

    private void expectSides(Optional<Intercommunicator> made, Group local, Group remote) {
        expectEqual(made.isPresent(), local.rankOf(rank).isPresent() && remote.size() > 0);
        made.ifPresent(across -> expectSides(across, local, remote));
    }

    private void expectSides(Intercommunicator made, Group local, Group remote) {
        try (made) {
            expectEqual(made.group(), local);
            expectEqual(made.remoteGroup(), remote);
            expectEqual(made.remoteSize(), remote.size());
            expectEqual(made.name(), "");
            expectWorking(made);
        }
    }
}
