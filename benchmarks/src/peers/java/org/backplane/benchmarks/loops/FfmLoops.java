package org.backplane.benchmarks.loops;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;

/** Constant downcall handles over primitives, which is the fastest that FFM offers for a call that may block. */
public final class FfmLoops extends BareLoops {
    private static Path library;

    private final MemorySegment outPool;
    private final MemorySegment inPool;

    public FfmLoops(Rig rig) {
        super(rig);
        library = rig.library();
        outPool = MemorySegment.ofBuffer(rig.out().elements(false));
        inPool = MemorySegment.ofBuffer(rig.in().elements(false));
    }

    @Override
    void send() throws Throwable {
        stage();
        int unused = (int) Functions.SEND.invokeExact(out, count, type, peer, TAG, world);
    }

    @Override
    void receive() throws Throwable {
        int unused = (int) Functions.RECEIVE.invokeExact(in, count, type, peer, TAG, world, noStatus);
        deliver();
    }

    @Override
    void sendReceive() throws Throwable {
        stage();
        int unused = (int) Functions.SEND_RECEIVE.invokeExact(
                out, count, type, peer, TAG, in, count, type, peer, TAG, world, noStatus);
        deliver();
    }

    @Override
    void sum() throws Throwable {
        stage();
        int unused = (int) Functions.ALL_REDUCE.invokeExact(out, in, count, type, sum, world);
        deliver();
    }

    @Override
    void startSend(int slot) throws Throwable {
        int unused = (int)
                Functions.START_SEND.invokeExact(message(out, slot), count, type, peer, TAG, world, request(slot));
    }

    @Override
    void startReceive(int slot) throws Throwable {
        int unused = (int)
                Functions.START_RECEIVE.invokeExact(message(in, slot), count, type, peer, TAG, world, request(slot));
    }

    @Override
    void awaitAll() throws Throwable {
        int unused = (int) Functions.AWAIT_ALL.invokeExact(Operation.WINDOW, requests, noStatuses);
    }

    private void stage() {
        if (copies) {
            MemorySegment.copy(outArray, 0, outPool, JAVA_DOUBLE, 0, count);
        }
    }

    private void deliver() {
        if (copies) {
            MemorySegment.copy(inPool, JAVA_DOUBLE, 0, inArray, 0, count);
        }
    }

    /** Linked at the first call, by when the library is known. */
    private static final class Functions {
        static final MethodHandle SEND = link("MPI_Send", "JIJIIJ");
        static final MethodHandle RECEIVE = link("MPI_Recv", "JIJIIJJ");
        static final MethodHandle SEND_RECEIVE = link("MPI_Sendrecv", "JIJIIJIJIIJJ");
        static final MethodHandle ALL_REDUCE = link("MPI_Allreduce", "JJIJJJ");
        static final MethodHandle START_SEND = link("MPI_Isend", "JIJIIJJ");
        static final MethodHandle START_RECEIVE = link("MPI_Irecv", "JIJIIJJ");
        static final MethodHandle AWAIT_ALL = link("MPI_Waitall", "IJJ");

        /** Parameters are spelled as in a class file: I for an int and J for a long. */
        private static MethodHandle link(String function, String parameters) {
            MemoryLayout[] layouts = parameters
                    .chars()
                    .mapToObj(kind -> kind == 'I' ? JAVA_INT : JAVA_LONG)
                    .toArray(MemoryLayout[]::new);
            MemorySegment address = SymbolLookup.libraryLookup(library, Arena.global())
                    .find(function)
                    .orElseThrow();
            return Linker.nativeLinker().downcallHandle(address, FunctionDescriptor.of(JAVA_INT, layouts));
        }
    }
}
