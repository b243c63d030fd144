package org.backplane.it.switching;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.backplane.conformance.Background;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Message;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Program;
import org.backplane.mpi.Request;
import org.backplane.mpi.Spawn;
import org.backplane.mpi.Status;
import org.backplane.mpi.Window;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Puts one thing after another in the way of a switch to MPICH, on 2 ranks, and then nothing. */
@Component(property = Program.NAME + "=obstacles")
public final class Obstacles implements Program {
    private static final int TAG = 1;

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        if (mpi.parent().isPresent()) {
            mpi.parent().get().disconnect();
            return;
        }
        Communicator world = mpi.world();
        try (Favourite missing = new Favourite("nonesuch")) {
            stays();
        }
        try (Favourite onOneRank = world.rank() == 1 ? new Favourite("mpich") : null) {
            stays();
        }
        try (Favourite absentOnOneRank = new Favourite(world.rank() == 1 ? "mpich:/nowhere" : "mpich")) {
            stays();
        }
        try (Favourite mpich = new Favourite("mpich")) {
            messages(world);
            handles(world, Path.of(args.get(0)));
            // This has matched nothing that could be left over.
            expectEqual(world.objects().tryReceive(String.class, Mpi.NO_RANK, TAG), Optional.empty());
            expect(mpi.switchPoint(), "nothing is left in the way");
            expectEqual(world.allReduce(1, Op.SUM), 2);
        }
    }

    private void messages(Communicator world) {
        int other = 1 - world.rank();
        int[] value = new int[1];
        Request pending = world.async().receive(Span.of(value), other, TAG);
        stays();
        pending.cancel();
        pending.await();
        world.barrier();

        world.send(Span.of(new int[] {7}), other, TAG);
        stays();
        Message matched = world.match(ElementType.INT, other, TAG);
        stays();
        matched.receive(Span.of(value));
        expectEqual(value[0], 7);

        try (Communicator own = world.duplicate()) {
            // A small broadcast returns on its root before the other rank has come.
            if (world.rank() == 0) {
                own.broadcast(8, 0);
            }
            stays();
            expectEqual(world.rank() == 0 ? 8 : own.broadcast(0, 0), 8);

            Background<Status> waiting = Background.call(() -> own.receive(Span.of(value), other, TAG))
                    .reach("MPI_Recv");
            stays();
            own.send(Span.of(new int[2]).slice(0, 1), other, TAG);
            waiting.await();
        }
    }

    private void handles(Communicator world, Path file) {
        try (Window<Integer> window = world.allocateWindow(ElementType.INT, 1)) {
            stays();
        }
        try (ParallelFile open = world.open(file, FileMode.CREATE, FileMode.WRITE)) {
            stays();
        }
        // Each rank has one duplicate, but not the same one.
        List<Communicator> twins = List.of(world.duplicate(), world.duplicate());
        twins.get(world.rank()).close();
        stays();
        twins.forEach(Communicator::close);
        Intercommunicator child = world.spawn(Spawn.program("obstacles"));
        stays();
        child.disconnect();
        try (PersistentRequest far = world.persistent().send(Span.of(new int[1]), 0, mpi.maxTag())) {
            stays();
        }
    }

    private void stays() {
        for (int again = 0; again < 3; again++) {
            expect(!mpi.switchPoint(), "the job stays");
            expectEqual(mpi.provider(), "openmpi");
        }
    }
}
