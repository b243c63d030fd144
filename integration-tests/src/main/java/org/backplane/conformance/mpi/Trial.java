package org.backplane.conformance.mpi;

import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Group;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.jspecify.annotations.Nullable;

/**
 * One run of a test body: a communicator, a root, data and spans. Data belongs to processes and not to ranks, and the
 * roles are spelt out here, so that one body serves inter-communicators too.
 */
final class Trial {
    final Model model;
    final Spans spans;
    final int count;

    /** This rank's process number. */
    final int me;

    final Group peers;
    final int rootProcess;

    private final AnyCommunicator communicator;

    Trial(AnyCommunicator communicator, Model model, Spans spans) {
        this.communicator = communicator;
        this.model = model;
        this.spans = spans;
        count = model.count();
        me = communicator.group().process(communicator.rank());
        peers = peersOf(communicator);
        int[] everyone = Topic.processes(peers.union(communicator.group()));
        Arrays.sort(everyone);
        rootProcess = everyone[model.choose(0, everyone.length)];
    }

    static Group peersOf(AnyCommunicator communicator) {
        return communicator instanceof Intercommunicator across ? across.remoteGroup() : communicator.group();
    }

    /** Runs a body, and then checks every span that it has made. */
    void run(Consumer<Trial> body) {
        try (spans) {
            body.accept(this);
            spans.verify();
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(failure + "; in " + this, failure);
        }
    }

    boolean isAcross() {
        return communicator instanceof Intercommunicator;
    }

    boolean isRoot() {
        return me == rootProcess;
    }

    /** Whether this rank gives to the root or takes from it. */
    boolean facesRoot() {
        return peers.rankOf(rootProcess).isPresent();
    }

    /** What this rank passes as the root. */
    int root() {
        return peers.rankOf(rootProcess).orElse(isRoot() ? Mpi.ROOT : Mpi.NO_RANK);
    }

    /** The count that a group's members send, which differs between the two sides of an inter-communicator. */
    int countOf(Group group) {
        return isAcross() && group.rankOf(rootProcess).isPresent() ? count + 1 : count;
    }

    /** One block of a count for each peer, in rank order. */
    Blocks even(int each) {
        return Blocks.balanced((long) each * peers.size(), peers.size());
    }

    /** One block for each peer's process, in random order and with gaps. */
    Blocks scattered(IntUnaryOperator countOfProcess) {
        int[] counts = Arrays.stream(Topic.processes(peers)).map(countOfProcess).toArray();
        int[] offsets = new int[counts.length];
        Deck<Integer> order =
                new Deck<>(IntStream.range(0, counts.length).boxed().toList(), spans.random);
        int end = 0;
        for (int placed = 0; placed < counts.length; placed++) {
            int rank = order.draw();
            offsets[rank] = end + spans.random.nextInt(4);
            end = offsets[rank] + counts[rank];
        }
        return Blocks.at(counts, offsets);
    }

    /** Puts each peer's own data in its block. */
    long[] fromEach(Blocks blocks) {
        return lay(blocks, (process, length) -> model.data(process, length));
    }

    /** Puts this rank's data in its block, and leaves the others. */
    long[] ownOnly(Blocks blocks) {
        return lay(
                blocks,
                (process, length) -> process == me ? model.data(me, length) : Model.filled(length, Model.UNTOUCHED));
    }

    /** Puts what this rank has for each peer in that peer's block. */
    long[] outgoing(Blocks blocks) {
        return lay(blocks, (process, length) -> model.data(me, process, length));
    }

    /** Puts what each peer has for this rank in that peer's block. */
    long[] incoming(Blocks blocks) {
        return lay(blocks, (process, length) -> model.data(process, me, length));
    }

    /** Sometimes adds elements that the call must leave alone, where the contract allows a longer span. */
    long[] roomy(long[] values) {
        return Model.join(values, Model.filled(isAcross() ? 0 : 3 * spans.random.nextInt(3), Model.UNTOUCHED));
    }

    /** An input on a rank that has a use for it, and otherwise an unused argument. */
    @Nullable
    Span<Object> inputIf(boolean used, long[] values) {
        return used ? spans.input(values) : spans.unused(count);
    }

    /** An output on a rank that has a use for it, and otherwise an unused argument. */
    @Nullable
    Span<Object> outputIf(boolean used, long[] expected) {
        return used ? spans.output(expected) : spans.unused(count);
    }

    /** The members of this rank's group that come before the given rank. */
    Group before(int rank) {
        return communicator.group().include(IntStream.range(0, rank).toArray());
    }

    @Override
    public String toString() {
        return model + " on '" + communicator.name() + "' " + communicator.group() + " with root process " + rootProcess
                + " and spans " + spans;
    }

    private long[] lay(Blocks blocks, BiFunction<Integer, Integer, long[]> content) {
        long[] values = Model.filled((int) blocks.extent(), Model.UNTOUCHED);
        for (int rank = 0; rank < blocks.size(); rank++) {
            int length = (int) blocks.count(rank);
            if (length > 0) {
                System.arraycopy(
                        content.apply(peers.process(rank), length), 0, values, (int) blocks.offset(rank), length);
            }
        }
        return values;
    }
}
