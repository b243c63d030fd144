package org.backplane.conformance.mpi;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;

/** Makes trials. All ranks get the same types, counts and roots, and each gets kinds of span of its own. */
final class Dealer {
    /** Sizes on both sides of where libraries and bindings change their way of moving data. */
    private static final List<Integer> BYTES =
            List.of(0, 1, 1, 24, 24, 56, 250, 1000, 1100, 4000, 5000, 17_000, 100_000);

    private static final int HUGE_BYTES = 1_200_000;

    private final Fixture fixture;
    private final Random shared;
    private final Random own;
    private final Deck<Element> elements;
    private final Deck<Integer> sizes;
    private final Deck<Storage> sources;
    private final Deck<Storage> targets;

    Dealer(Fixture fixture, long seed) {
        this.fixture = fixture;
        shared = new Random(seed);
        own = new Random(Model.mix(seed, fixture.mpi.world().rank()));
        elements = shared(List.of(Element.values()));
        sizes = shared(BYTES);
        sources = new Deck<>(fixture.dealt, own);
        targets = new Deck<>(fixture.dealt, own);
    }

    /** A deck that is the same on every rank. */
    <T> Deck<T> shared(List<T> cards) {
        return new Deck<>(cards, shared);
    }

    Trial deal(AnyCommunicator communicator) {
        Element element = elements.draw();
        int bytes = shared.nextInt(50) == 0 && element.bytes() >= Long.BYTES ? HUGE_BYTES : sizes.draw();
        int count = (bytes + element.bytes() - 1) / element.bytes();
        List<Op> ops = Arrays.stream(Op.values()).filter(element::allows).toList();
        return deal(communicator, element, count, ops.get(shared.nextInt(ops.size())));
    }

    Trial deal(AnyCommunicator communicator, Element element, int count, Op op) {
        Model model = new Model(
                element, count, op, shared.nextLong(), fixture.mpi.world().size());
        return new Trial(communicator, model, new Spans(fixture.dealtAllocator, element, sources, targets, own));
    }

    /** A trial on the world, of bytes that are all in one kind of span. */
    Trial deal(Storage storage, int bytes) {
        Communicator world = fixture.mpi.world();
        Deck<Storage> one = new Deck<>(List.of(storage), own);
        Model model = new Model(Element.BYTE, bytes, Op.BITWISE_XOR, shared.nextLong(), world.size());
        return new Trial(world, model, new Spans(fixture.allocatorFor(storage), Element.BYTE, one, one, own));
    }
}
