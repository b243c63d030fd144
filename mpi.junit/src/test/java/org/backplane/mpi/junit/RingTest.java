package org.backplane.mpi.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example in the docs. */
class RingTest {
    @Test
    @Ranks({1, 2, 5})
    void eachRankHearsFromTheOneBeforeIt(Communicator world) {
        int next = (world.rank() + 1) % world.size();
        int previous = (world.rank() + world.size() - 1) % world.size();
        int[] token = {world.rank()};

        world.sendReceive(Span.of(token), next, 0, previous, 0);

        assertEquals(previous, token[0]);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    @Ranks(4)
    void anyRankCanBeTheRoot(int root, Mpi mpi) {
        long[] value = {mpi.world().rank()};
        mpi.world().broadcast(Span.of(value), root);
        assertEquals(root, value[0]);
    }
}
