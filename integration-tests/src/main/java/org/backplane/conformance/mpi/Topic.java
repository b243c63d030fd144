package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Group;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;

/**
 * What the classes of cases share. Every rank runs every case; most pass messages round a ring, so any size will do.
 */
abstract class Topic {
    static final int TAG = 5;
    static final int OTHER_TAG = 6;

    /** Enough to deal every kind of span and size, and few enough for libraries that take milliseconds a call. */
    private static final int TRIALS = 39;

    final Fixture fixture;
    final Mpi mpi;
    final Communicator world;
    final int rank;
    final int size;
    final int next;
    final int previous;

    Topic(Fixture fixture) {
        this.fixture = fixture;
        mpi = fixture.mpi;
        world = mpi.world();
        rank = world.rank();
        size = world.size();
        next = (rank + 1) % size;
        previous = (rank + size - 1) % size;
    }

    /** Reruns a body across communicators, forms of call, roots, element types, sizes and kinds of span. */
    final void sweep(BiConsumer<Communicator, Trial> body) {
        sweep(fixture.communicators(), TRIALS, body);
    }

    /** As {@link #sweep(BiConsumer)}, and across inter-communicators too. */
    final void sweepAll(BiConsumer<AnyCommunicator, Trial> body) {
        sweep(fixture.communicators(), TRIALS, body);
        sweep(fixture.intercommunicators(), TRIALS / 2, body);
    }

    final <C extends AnyCommunicator> void sweep(
            List<? extends C> communicators, int trials, BiConsumer<C, Trial> body) {
        if (communicators.isEmpty()) {
            return;
        }
        Dealer dealer = dealer();
        Deck<? extends C> deck = dealer.shared(communicators);
        Deck<Form> forms = dealer.shared(List.of(Form.values()));
        for (int i = 0; i < trials; i++) {
            C communicator = deck.draw();
            Form form = forms.draw();
            try {
                dealer.deal(communicator).run(trial -> body.accept(form.of(communicator), trial));
            } catch (AssertionError failure) {
                throw new AssertionError(form + ": " + failure.getMessage(), failure);
            }
        }
    }

    /** A dealer whose seed comes from the case's name and the job's size, so a case run alone fails as it did. */
    final Dealer dealer() {
        String caller = StackWalker.getInstance()
                .walk(frames -> frames.filter(
                                frame -> frame.getClassName().equals(getClass().getName()))
                        .map(StackWalker.StackFrame::getMethodName)
                        .reduce("", (inner, outer) -> outer));
        return new Dealer(fixture, 31L * (getClass().getSimpleName() + caller).hashCode() + size);
    }

    final void need(Feature feature, String why) {
        assume(mpi.features().contains(feature), "it needs the feature " + feature + ": " + why);
    }

    final void needRanks(int least) {
        assume(size >= least, "it needs " + least + " ranks");
    }

    /** Expects an exception that has the class, the operation and this rank, and whose cause has all the words. */
    final void refused(ErrorClass errorClass, String operation, Runnable call, Object... words) {
        MpiException refusal = expectThrown(MpiException.class, call);
        String message = String.valueOf(refusal.getMessage());
        String detail = message.substring(message.indexOf(": ") + 1).toLowerCase(Locale.ROOT);
        if (refusal.errorClass() != errorClass
                || !refusal.operation().equals(operation)
                || refusal.rank() != rank
                || !Arrays.stream(words)
                        .allMatch(word -> detail.contains(word.toString().toLowerCase(Locale.ROOT)))) {
            throw new AssertionError(
                    "expected " + errorClass + " from " + operation + " naming " + Arrays.toString(words)
                            + ", but found " + refusal.errorClass() + " from " + message,
                    refusal);
        }
    }

    /** Expects that messages and collectives reach the ranks that the groups name, and that no stray comes first. */
    final void expectWorking(AnyCommunicator communicator) {
        expectEqual(communicator.group().size(), communicator.size());
        expectEqual(communicator.group().process(communicator.rank()), rank);
        int[] peers = processes(Trial.peersOf(communicator));
        RequestSet sends = mpi.requests();
        for (int peer = 0; peer < peers.length; peer++) {
            sends.add(communicator.async().send(ints(rank), peer, 99));
        }
        int[] found = new int[peers.length];
        for (int peer = 0; peer < peers.length; peer++) {
            Status status = communicator.receive(Span.of(found).slice(peer, 1), peer, Mpi.ANY_TAG);
            expectEqual(status, received(peer, 99, 1));
        }
        sends.awaitAll();
        expectEqual(found, peers);
        Arrays.fill(found, -1);
        communicator.allGather(ints(rank), Span.of(found));
        expectEqual(found, peers);
    }

    /** Sends an empty message on the world, to say that something has happened. */
    final void signal(int destination) {
        world.send(ints(), destination, 98, SendMode.BUFFERED);
    }

    final void awaitSignal(int source) {
        world.receive(ints(), source, 98);
    }

    static Status received(int source, int tag, long count) {
        return new Status(source, tag, count, false);
    }

    static Span<Integer> ints(int... values) {
        return Span.of(values);
    }

    static Span<Integer> zeros(int count) {
        return Span.of(new int[count]);
    }

    static int[] processes(Group group) {
        return IntStream.range(0, group.size()).map(group::process).toArray();
    }

    /** The world's processes that pass a test, in rising order. */
    final Group those(IntPredicate test) {
        return Group.of(IntStream.range(0, size).filter(test).toArray());
    }

    static Group reversed(Group group) {
        return group.includeRanges(new Group.Range(group.size() - 1, 0, -1));
    }
}
