package org.backplane.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AxisTest {
    @Test
    void balancesAsTheStandardsExamplesDo() {
        assertThat(Axis.balancedLengths(6, 0, 0)).containsExactly(3, 2);
        assertThat(Axis.balancedLengths(7, 0, 0)).containsExactly(7, 1);
        assertThat(Axis.balancedLengths(6, 0, 3, 0)).containsExactly(2, 3, 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Axis.balancedLengths(7, 0, 3, 0))
                .withMessageContaining("[0, 3, 0]");
    }

    @Test
    void balancesWhereGreedyFactoringDoesNot() {
        assertThat(Axis.balanced(72, 2, true)).containsExactly(Axis.periodic(9), Axis.periodic(8));
        assertThat(Axis.balanced(Integer.MAX_VALUE, 2, false))
                .containsExactly(Axis.bounded(Integer.MAX_VALUE), Axis.bounded(1));
        assertThat(Axis.balanced(1, 0, false)).isEmpty();
    }

    @Test
    void namesWhatIsWrong() {
        assertThatIllegalArgumentException().isThrownBy(() -> Axis.bounded(0)).withMessageContaining("length 0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Axis.balanced(4, -1, true))
                .withMessageContaining("-1 dimensions");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Axis.balanced(0, 2, true))
                .withMessageContaining("0 ranks");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Axis.balancedLengths(4, -2, 0))
                .withMessageContaining("[-2, 0]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Axis.balancedLengths(8, 2, 2))
                .withMessageContaining("[2, 2]");
    }

    @Property(seed = "1", tries = 300)
    void choosesTheFirstFallingLengthsThatASearchFinds(@ForAll @IntRange(min = 1, max = 2000) int ranks) {
        int[] first = IntStream.rangeClosed(1, ranks)
                .filter(a -> ranks % a == 0)
                .boxed()
                .flatMap(a -> IntStream.rangeClosed(1, a)
                        .filter(b -> ranks / a % b == 0 && ranks / a / b <= b)
                        .mapToObj(b -> new int[] {a, b, ranks / a / b}))
                .findFirst()
                .orElseThrow();
        assertThat(Axis.balancedLengths(ranks, 0, 0, 0)).isEqualTo(first);
        assertThat(Axis.balancedLengths(5 * ranks, 0, 5, 0, 0)).containsExactly(first[0], 5, first[1], first[2]);
    }
}
