package org.backplane.mpi.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.backplane.mpi.local.Jobs.ints;

import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Op;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every rank is told of a disagreement, nothing is overrun, and the communicator goes on working. */
@Timeout(60)
class MismatchTest {
    @ParameterizedTest
    @ValueSource(ints = {3, 30_000})
    void disagreementsAreNamedOnEveryRank(int count) throws Exception {
        Jobs.succeed(3, world -> {
            boolean odd = world.rank() == 2;
            Span<Integer> data = Span.of(new int[count]);
            Span<Integer> other = Span.of(new int[count]);
            refused(
                    world,
                    ErrorClass.OTHER,
                    "rank 0 calls barrier, but rank 2 calls broadcast",
                    odd ? () -> world.broadcast(data, 0) : world::barrier);
            refused(
                    world,
                    ErrorClass.OTHER,
                    "rank 0 calls barrier, but rank 2 calls duplicate",
                    odd ? world::duplicate : world::barrier);
            refused(
                    world,
                    ErrorClass.ROOT,
                    "rank 0 gives root 0, but rank 2 gives root 1",
                    () -> world.broadcast(data, odd ? 1 : 0));
            refused(
                    world,
                    ErrorClass.TYPE,
                    "rank 0 has int elements, but rank 2 has float",
                    () -> world.broadcast(odd ? data.as(ElementType.FLOAT) : data, 0));
            refused(
                    world,
                    ErrorClass.OP,
                    "rank 0 gives SUM, but rank 2 gives MAX",
                    () -> world.allReduce(data, odd ? Op.MAX : Op.SUM));
            refused(
                    world,
                    ErrorClass.COUNT,
                    "but rank 2 has 1 element",
                    () -> world.allReduce(odd ? ints(1) : data, Op.SUM));
            refused(
                    world,
                    ErrorClass.COUNT,
                    "rank 0 sends " + count + " elements, but rank 2 expects 1",
                    () -> world.broadcast(odd ? data.slice(0, 1) : data, 0));
            refused(
                    world,
                    ErrorClass.COUNT,
                    "rank 2 sends 2 elements, but rank 0 expects 1",
                    () -> world.gather(odd ? ints(1, 2) : ints(1), data, Blocks.of(1, 1, 1), 0));
            refused(
                    world,
                    ErrorClass.COUNT,
                    "count of block 0",
                    () -> world.reduceScatter(data, odd ? Blocks.of(0, 1, 2) : Blocks.of(1, 1, 1), Op.SUM));
            refused(
                    world,
                    ErrorClass.BUFFER,
                    "rank 2 gives one span",
                    odd ? () -> world.allToAll(data) : () -> world.allToAll(data, other));
            refused(
                    world,
                    ErrorClass.ARGUMENT,
                    "arguments",
                    () -> world.cartesian(odd ? Axis.periodic(3) : Axis.bounded(3)));
        });
    }

    @Test
    void theRootsOfAnIntercommunicatorMustAgree() throws Exception {
        Jobs.succeed(4, world -> {
            int side = world.rank() / 2;
            Intercommunicator both = world.split(side).intercommunicator(0, world, 2 - 2 * side, 0);
            refused(
                    world,
                    ErrorClass.ROOT,
                    "rank 1 gives Mpi.ROOT",
                    () -> both.broadcast(ints(1), side == 0 ? Mpi.ROOT : 0));
            refused(world, ErrorClass.ROOT, "one must give Mpi.ROOT", () -> both.broadcast(ints(1), Mpi.NO_RANK));
        });
    }

    private static void refused(Communicator world, ErrorClass expected, String words, Runnable call) {
        assertThatThrownBy(call::run)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        MpiException.class,
                        thrown -> assertThat(thrown.errorClass()).isEqualTo(expected));
        assertThat(world.allReduce(1, Op.SUM)).isEqualTo(world.size());
    }
}
