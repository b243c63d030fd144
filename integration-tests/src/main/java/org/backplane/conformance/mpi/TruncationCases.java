package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.List;
import java.util.function.BiConsumer;
import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;

/** Messages that are too long. Open MPI 4 and 5 by themselves write those of 4 KiB or more past the buffer. */
final class TruncationCases extends Topic {
    private static final int SMALL = 256;

    /** The bytes in a message, and the room for it. */
    private static final int[][] SIZES = {
        {1, 0}, {9, 8}, {1000, 10}, {4096, 4095}, {5000, 16}, {20_000, 0}, {70_000, 5000}, {140_000, 139_999}
    };

    TruncationCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void receive() {
        truncate("receive", (data, source) -> world.receive(data, source, TAG));
    }

    @Case
    void receiveWithWildcards() {
        truncate("receive", (data, source) -> world.receive(data, Mpi.ANY_SOURCE, Mpi.ANY_TAG));
    }

    @Case
    void sendReceive() {
        truncate("sendReceive", (data, source) -> world.sendReceive(ints(), Mpi.NO_RANK, TAG, data, source, TAG));
    }

    @Case
    void sendReceiveInPlace() {
        truncate("sendReceive", (data, source) -> world.sendReceive(data, Mpi.NO_RANK, TAG, source, TAG));
    }

    @Case
    void request() {
        truncate(
                "receive",
                (data, source) -> world.async().receive(data, source, TAG).await());
    }

    @Case
    void requestPostedBeforeTheSend() {
        forEachSize(this::postAndSend);
    }

    @Case
    void sendReceiveWithSelf() {
        refused(ErrorClass.TRUNCATED, "sendReceive", () -> world.sendReceive(zeros(3), rank, TAG, zeros(2), rank, TAG));
    }

    @Case
    void setReportsEveryFailureAfterAllComplete() {
        int[] intact = new int[1];
        Request first = world.async().receive(zeros(1), previous, 1);
        Request good = world.async().receive(Span.of(intact), previous, 2);
        Request second = world.async().receive(zeros(1), previous, 3);
        RequestSet set = mpi.requests(first, good, second);
        world.send(zeros(SMALL), next, 1);
        world.send(zeros(10 * SMALL), next, 3);
        world.send(ints(42), next, 2);
        MpiException failure = expectThrown(MpiException.class, set::awaitAll);
        expectEqual(failure.errorClass(), ErrorClass.TRUNCATED);
        expectEqual(failure.getSuppressed().length, 1);
        expect(set.isEmpty(), "the set is empty");
        expectEqual(intact[0], 42);
        expectEqual(good.await(), received(previous, 2, 1));
        refused(ErrorClass.TRUNCATED, "receive", second::await);
    }

    @Case
    void completionCarriesTheFailure() {
        RequestSet set = mpi.requests(world.async().receive(zeros(1), previous, TAG));
        world.send(zeros(SMALL), next, TAG);
        RequestSet.Completion completion = set.awaitAny();
        refused(ErrorClass.TRUNCATED, "receive", completion::status);
    }

    private void postAndSend(Trial trial, Span<?> data, boolean toSelf) {
        Request receive = world.async().receive(data, toSelf ? rank : previous, TAG);
        world.barrier();
        Request send = send(trial, toSelf);
        refused(ErrorClass.TRUNCATED, "receive", receive::await);
        refused(ErrorClass.TRUNCATED, "receive", receive::test);
        send.await();
    }

    private void truncate(String operation, BiConsumer<Span<?>, Integer> receive) {
        forEachSize((trial, data, toSelf) -> {
            Request send = send(trial, toSelf);
            refused(ErrorClass.TRUNCATED, operation, () -> receive.accept(data, toSelf ? rank : previous));
            send.await();
        });
    }

    private Request send(Trial trial, boolean toSelf) {
        return world.async().send(trial.spans.input(trial.model.data(rank, trial.count)), toSelf ? rank : next, TAG);
    }

    private void forEachSize(Body body) {
        Dealer dealer = dealer();
        Deck<Storage> others = dealer.shared(List.of(Storage.values()));
        for (boolean toSelf : new boolean[] {true, false}) {
            for (int[] sizes : SIZES) {
                for (Storage storage : List.of(Storage.ARRAY, Storage.ALLOCATION, others.draw())) {
                    dealer.deal(storage, sizes[0]).run(trial -> {
                        // The sentinels reach as far as the whole message would, so an overrun is seen and does no
                        // harm.
                        long[] expected = Model.join(
                                Model.filled(sizes[1], Model.UNSPECIFIED),
                                Model.filled(sizes[0] - sizes[1], Model.UNTOUCHED));
                        body.run(trial, trial.spans.output(expected).slice(0, sizes[1]), toSelf);
                    });
                }
            }
            // A wildcard must not catch the messages of the next step.
            world.barrier();
        }
        expectWorking(world);
    }

    private interface Body {
        void run(Trial trial, Span<?> data, boolean toSelf);
    }
}
