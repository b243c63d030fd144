package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Comparison;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Group;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;
import org.backplane.mpi.Topological;

/** Making, comparing, naming and closing communicators, and their groups. */
final class CommunicatorCases extends Topic {
    CommunicatorCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void worldAndSelf() {
        expectEqual(world.group(), those(process -> true));
        expectEqual(mpi.self().group(), Group.of(rank));
        expectEqual(world.mpi(), mpi);
        world.close();
        mpi.self().close();
        expectWorking(world);
        expectWorking(mpi.self());
    }

    @Case
    void duplicateHasMessagesOfItsOwn() {
        try (Communicator copy = world.duplicate()) {
            expectEqual(copy.group(), world.group());
            expectEqual(copy.mpi(), mpi);
            Request send = world.async().send(ints(1), next, TAG);
            world.probe(ElementType.INT, previous, TAG);
            expectEqual(copy.tryProbe(ElementType.INT, Mpi.ANY_SOURCE, Mpi.ANY_TAG), Optional.empty());
            world.barrier();
            expectWorking(copy);
            world.receive(zeros(1), previous, TAG);
            send.await();
        }
    }

    @Case
    void splitOrdersByKeyAndThenByRank() {
        expectGroup(world.split(rank % 2), those(process -> process % 2 == rank % 2));
        expectGroup(
                world.split(Integer.MAX_VALUE - rank % 2, -rank), reversed(those(process -> process % 2 == rank % 2)));
        expectGroup(world.split(rank), Group.of(rank));
        expectGroup(
                world.split(3, rank % 2 == 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE),
                those(process -> process % 2 == 1).union(world.group()));
    }

    @Case
    void splitOfASplitKeepsProcessNumbers() {
        try (Communicator backwards = world.split(0, -rank)) {
            expectGroup(backwards.split(rank % 2), reversed(those(process -> process % 2 == rank % 2)));
            expectEqual(
                    backwards.group().translate(new int[] {backwards.rank(), Mpi.NO_RANK}, world.group()),
                    new int[] {rank, Mpi.NO_RANK});
        }
    }

    @Case
    void splitIfLeavesOutTheOthers() {
        expectGroup(world.splitIf(rank != 0, rank == 0 ? -5 : 1, 0), those(process -> process != 0));
        expectGroup(world.splitIf(false, 0, 0), Group.EMPTY);
    }

    @Case
    void splitSharedJoinsTheRanksOfAHost() {
        try (Communicator host = world.splitShared()) {
            // The suite's jobs have one host.
            expectEqual(host.group(), world.group());
            expectWorking(host);
            expectGroup(world.splitShared(-rank), reversed(host.group()));
        }
    }

    @Case
    void createFollowsTheGroup() {
        Group all = world.group();
        Group evens = all.includeRanges(new Group.Range(0, size - 1, 2));
        Group odds = all.difference(evens);
        for (Group group : List.of(
                reversed(all),
                all.exclude(0),
                odds.union(evens),
                reversed(all).intersection(evens),
                Group.EMPTY,
                rank % 2 == 0 ? evens : odds)) {
            expectGroup(world.create(group), group);
        }
        try (Communicator backwards = world.split(0, -rank)) {
            expectGroup(backwards.create(evens), evens);
        }
    }

    @Case
    void compare() {
        try (Communicator copy = world.duplicate();
                Communicator backwards = world.split(0, -rank)) {
            expectEqual(world.compare(mpi.world()), Comparison.IDENTICAL);
            expectEqual(copy.compare(copy), Comparison.IDENTICAL);
            expectEqual(world.compare(copy), Comparison.CONGRUENT);
            expectEqual(backwards.compare(world), size == 1 ? Comparison.CONGRUENT : Comparison.SIMILAR);
            expectEqual(world.compare(mpi.self()), size == 1 ? Comparison.CONGRUENT : Comparison.UNEQUAL);
            expectEqual(world.group().compare(copy.group()), Comparison.IDENTICAL);
        }
    }

    @Case
    void nameIsLocalAndIsNotInherited() {
        try (Communicator named = world.duplicate()) {
            expectEqual(named.name(), "");
            for (String name : List.of("x".repeat(63), "é".repeat(31), "", "rank " + rank + " – %s")) {
                named.setName(name);
                expectEqual(named.name(), name);
            }
            try (Communicator child = named.duplicate()) {
                expectEqual(child.name(), "");
            }
            named.setName("halo exchange");
            refused(ErrorClass.RANK, "send", () -> named.send(ints(), size, TAG), "halo exchange");
        }
    }

    @Case
    void childOutlivesItsParent() {
        Communicator parent = world.duplicate();
        Communicator child = parent.split(0);
        parent.close();
        parent.close();
        expectGroup(child, world.group());
    }

    @Case
    void requestsOutliveTheirCommunicator() {
        int[] found = new int[20_000];
        int[] message = IntStream.range(0, found.length).toArray();
        Communicator copy = world.duplicate();
        Request receive = copy.async().receive(Span.of(found), previous, TAG);
        Request send = copy.async().send(Span.of(message), next, TAG, SendMode.SYNCHRONOUS);
        Request spare = copy.async().receive(zeros(1), previous, OTHER_TAG);
        copy.close();
        spare.cancel();
        Request.awaitAll(receive, send, spare);
        expectEqual(found, message);
        expectEqual(spare.await(), Status.CANCELLED);
    }

    private void expectGroup(Optional<Communicator> made, Group group) {
        expectEqual(made.isPresent(), group.rankOf(rank).isPresent());
        made.ifPresent(communicator -> expectGroup(communicator, group));
    }

    private void expectGroup(Communicator made, Group group) {
        try (made) {
            expectEqual(made.group(), group);
            expectWorking(made);
        }
    }

    @Case
    void duplicateWithoutBlocking() {
        List<AnyCommunicator> all = new ArrayList<>(fixture.communicators());
        all.addAll(fixture.intercommunicators());
        for (AnyCommunicator original : all) {
            Duplication<? extends AnyCommunicator> request = original.startDuplicate();
            try (AnyCommunicator copy = request.communicator()) {
                expect(copy.equals(request.communicator()), "there is one duplicate");
                expectEqual(copy.compare(original), Comparison.CONGRUENT);
                expectEqual(copy instanceof Topological, original instanceof Topological);
                expectWorking(copy);
            }
        }
    }

    @Case
    void createAmongTheMembersAlone() {
        Group members = reversed(those(process -> process % 2 == 0));
        if (rank % 2 != 0) {
            refused(ErrorClass.GROUP, "createAmong", () -> world.createAmong(members, TAG), "members");
            return;
        }
        try (Communicator made = world.createAmong(members, TAG)) {
            expectEqual(made.group(), members);
            expectWorking(made);
        }
    }
}
