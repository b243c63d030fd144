package org.backplane.mpi.libmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WireUpTest {
    @Test
    void hostsAreNumberedAsTheyAppear() {
        assertThat(WireUp.mapping(List.of("a"))).contains("(vector,(0,1,1))");
        assertThat(WireUp.mapping(List.of("z", "z", "b", "b", "c", "z"))).contains("(vector,(0,2,2),(2,1,1),(0,1,1))");
    }

    @Test
    void aLargeJobThatIsDealtInTurnIsOneRound() {
        assertThat(WireUp.mapping(hosts(64 * 128 + 5, rank -> rank % 64))).contains("(vector,(0,64,1))");
    }

    @Test
    void whatIsTooLongForPmiIsLeftOut() {
        assertThat(WireUp.mapping(hosts(40_000, rank -> (int) Math.sqrt(rank)))).isEmpty();
    }

    private static List<String> hosts(int ranks, IntUnaryOperator host) {
        return IntStream.range(0, ranks).map(host).mapToObj(Integer::toString).toList();
    }
}
