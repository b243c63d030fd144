package org.backplane.it.switching;

import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.backplane.conformance.Background;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.backplane.mpi.SendMode;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Switches to and from a provider a number of times, on 2 ranks, with random traffic and a thread that never pauses.
 */
@Component(property = Program.NAME + "=shuttle")
public final class Shuttle implements Program {
    private static final int TAG = 9;

    /** What the process may grow by after the first quarter. A leak of one block would be more. */
    private static final Footprint SLACK = new Footprint(1 << 10, 500, 2 << 10, 24 << 10, 0, 0);

    @Reference
    private Mpi mpi;

    private final Random shared = new Random(6);
    private final List<Communicator> extras = new ArrayList<>();
    private int sent;

    @Override
    public void run(List<String> args) throws IOException {
        int switches = Integer.parseInt(args.get(1));
        // Moving this much sets the pinning of arrays up, which has threads and files of its own.
        mpi.world().allReduce(Span.of(new byte[17 << 20]), Op.MAX);
        AtomicBoolean going = new AtomicBoolean(true);
        Communicator alone = mpi.self().duplicate();
        Background<Boolean> bystander = Background.run(() -> {
            for (int i = 0; going.get(); i++) {
                expectEqual(alone.allReduce(i, Op.MAX), i);
                LockSupport.parkNanos(500_000);
            }
        });
        try (Belongings belongings = new Belongings(mpi)) {
            int early = switches / 8 * 2;
            travel(args.get(0), early, belongings);
            Footprint before = Footprint.now();
            travel(args.get(0), switches - early, belongings);
            Footprint after = Footprint.now();
            expect(after.staysNear(before, SLACK), "the process stays flat: " + before + ", then " + after);
        }
        going.set(false);
        bystander.await();
    }

    private void travel(String wish, int switches, Belongings belongings) {
        for (int done = 0; done < switches; done += 2) {
            try (Favourite favourite = new Favourite(wish)) {
                workAndSwitch(belongings);
            }
            workAndSwitch(belongings);
        }
    }

    /** Leaves numbered messages on their way at the first switch points, so that the switch has to wait for them. */
    private void workAndSwitch(Belongings belongings) {
        Communicator world = mpi.world();
        if (extras.size() > shared.nextInt(6)) {
            extras.remove(shared.nextInt(extras.size())).close();
        }
        extras.add(world.split(0, shared.nextBoolean() ? world.rank() : -world.rank()));
        Communicator line = extras.get(shared.nextInt(extras.size()));
        int[] lengths = shared.ints(shared.nextInt(4), 1, shared.nextBoolean() ? 10 : 30_000)
                .toArray();
        for (int i = 0; i < lengths.length; i++) {
            int[] data = new int[lengths[i]];
            Arrays.fill(data, sent + i);
            line.send(Span.of(data), 1 - line.rank(), TAG, SendMode.BUFFERED);
        }
        for (int length : lengths) {
            expect(!mpi.switchPoint(), "a message that is on its way holds the switch up");
            int[] data = new int[length];
            expectEqual(line.receive(Span.of(data), Mpi.ANY_SOURCE, Mpi.ANY_TAG).count(), (long) length);
            expectEqual(data[length - 1], sent++);
        }
        belongings.runRequests(sent);
        mpi.sendBuffer().flush();
        // The other thread may be in its call.
        eventually("the switch", mpi::switchPoint);
        if (shared.nextInt(10) == 0) {
            belongings.verify(sent);
        }
    }
}
