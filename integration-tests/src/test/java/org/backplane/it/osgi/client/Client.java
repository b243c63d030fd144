package org.backplane.it.osgi.client;

import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;

/**
 * A consumer's component, which tests pack into bundles of its own. It offers itself through the JDK's interfaces, so
 * that a test which uses it is not wired to the APIs, and survives their refresh.
 */
public final class Client implements Supplier<IntUnaryOperator> {
    private Mpi mpi;
    private Allocator allocator;

    /** Opens a communicator and memory, leaves a receive pending, and gives a function that echoes through them. */
    @Override
    public IntUnaryOperator get() {
        Communicator communicator = mpi.world().duplicate();
        Span<Integer> memory = allocator.allocate(ElementType.INT, 1).span();
        communicator.async().receive(Span.of(new int[1]), 0, 1);
        return value -> {
            communicator.sendReceive(Span.of(new int[] {value}), 0, 0, memory, 0, 0);
            return communicator.allReduce(memory.get(0), Op.SUM);
        };
    }
}
