package org.backplane.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class NeighboursTest {
    @Test
    void weighsOneUnlessToldAndRemembersWhich() {
        Neighbours plain = Neighbours.of(3, 3, 0);
        Neighbours weighted = Neighbours.weighted(plain.ranks(), plain.weights());
        assertThat(plain.size()).isEqualTo(3);
        assertThat(plain.weights()).containsExactly(1, 1, 1);
        assertThat(List.of(plain.isWeighted(), weighted.isWeighted())).containsExactly(false, true);
        assertThat(plain)
                .isEqualTo(Neighbours.of(3, 3, 0))
                .hasSameHashCodeAs(Neighbours.of(3, 3, 0))
                .isNotEqualTo(weighted)
                .isNotEqualTo(Neighbours.of(0, 3, 3));
    }

    @Test
    void doesNotShareItsArrays() {
        int[] values = {2};
        Neighbours neighbours = Neighbours.weighted(values, values);
        for (int[] array : List.of(values, neighbours.ranks(), neighbours.weights())) {
            array[0] = 9;
        }
        assertThat(neighbours).hasToString("Neighbours[2] weighing [2]");
    }

    @Test
    void namesWhatIsWrong() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Neighbours.of(0, Mpi.NO_RANK))
                .withMessageContaining("neighbour 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Neighbours.weighted(new int[1], new int[] {-4}))
                .withMessageContaining("weight -4");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Neighbours.weighted(new int[1], new int[2]))
                .withMessageContaining("2 weights");
        assertThatIllegalArgumentException().isThrownBy(() -> new Edge(0, -1)).withMessageContaining("from 0 to -1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Edge(0, 1, -4))
                .withMessageContaining("weight -4");
    }
}
