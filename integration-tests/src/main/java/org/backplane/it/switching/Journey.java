package org.backplane.it.switching;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.Handle;
import org.backplane.ffi.NativeLibrary;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Visits each provider that is an argument, and goes back after each. Rank 1 prints who has carried a message. */
@Component(property = Program.NAME + "=journey")
public final class Journey implements Program {
    private static final int TAG = 4242;

    @Reference
    private Mpi mpi;

    @Reference
    private Ffi ffi;

    private final Map<Object, NativeLibrary> visited = new LinkedHashMap<>();

    @Override
    public void run(List<String> args) {
        // Another bundle has its own handles of the predefined communicators, and its own duplicates of them.
        BundleContext others = FrameworkUtil.getBundle(Journey.class)
                .getBundleContext()
                .getBundle(0)
                .getBundleContext();
        Communicator theirs =
                others.getService(others.getServiceReference(Mpi.class)).self().duplicate();
        try (theirs;
                Belongings belongings = new Belongings(mpi)) {
            arrive(belongings);
            for (String wish : args) {
                try (Favourite favourite = new Favourite(wish)) {
                    expect(mpi.switchPoint(), "the job moves to " + wish);
                    arrive(belongings);
                }
                expect(mpi.switchPoint(), "the job moves back from " + wish);
                expectEqual(theirs.allReduce(5, Op.SUM), 5);
                arrive(belongings);
            }
        }
    }

    private void arrive(Belongings belongings) {
        expect(!mpi.switchPoint(), "the job stays");
        belongings.verify(visited.size());
        Map<String, Object> now = mpi.properties();
        visited.put(
                now.get(Mpi.VENDOR) + " " + now.get(Mpi.VERSION) + " as " + mpi.provider(),
                ffi.open(String.valueOf(now.get(Mpi.LIBRARY))));
        Communicator world = mpi.world();
        if (world.rank() == 0) {
            world.send(Span.of(new int[1]), 1, TAG);
        } else if (world.rank() == 1) {
            world.probe(ElementType.INT, 0, TAG);
            System.out.println(visited.keySet().stream()
                    .filter(name -> hasTheMessage(Objects.requireNonNull(visited.get(name)), name.toString()))
                    .toList());
            world.receive(Span.of(new int[1]), 0, TAG);
        }
    }

    /** Asks the C library itself. */
    private boolean hasTheMessage(NativeLibrary library, String name) {
        boolean narrow = name.endsWith("mpich");
        long world = library.find("ompi_mpi_comm_world").orElse(narrow ? 0x44000000 : 0x101);
        ByteBuffer memory = ByteBuffer.allocateDirect(64).order(ByteOrder.nativeOrder());
        long address = ffi.address(memory);
        expectEqual(
                library.bind(Raw.class, narrow ? Integer.BYTES : Long.BYTES)
                        .MPI_Iprobe(0, TAG, world, address, address + 8),
                0);
        return memory.getInt(0) != 0;
    }

    /** It is public only so that it can be bound. */
    @SuppressWarnings("checkstyle:MethodName")
    public interface Raw {
        int MPI_Iprobe(int source, int tag, @Handle long comm, long flag, long status);
    }
}
