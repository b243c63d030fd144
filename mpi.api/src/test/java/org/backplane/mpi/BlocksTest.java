package org.backplane.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class BlocksTest {
    @Test
    void countsFollowOneAnother() {
        assertThat(Blocks.of(2, 0, 3))
                .isEqualTo(Blocks.of(new int[] {2, 0, 3}))
                .isEqualTo(Blocks.at(new long[] {2, 0, 3}, new long[] {0, 2, 2}))
                .hasSameHashCodeAs(Blocks.at(new int[] {2, 0, 3}, new int[] {0, 2, 2}))
                .isNotEqualTo(Blocks.at(new int[] {2, 0, 3}, new int[] {0, 2, 3}))
                .hasToString("Blocks[2 at 0, 0 at 2, 3 at 2]");
    }

    @Test
    void offsetsPassTheRangeOfAnInt() {
        assertThat(Blocks.of(new int[] {Integer.MAX_VALUE, Integer.MAX_VALUE, 2})
                        .extent())
                .isEqualTo(1L << 32);
    }

    @Test
    void doesNotShareItsArrays() {
        long[] values = {1};
        List<Blocks> made = List.of(Blocks.of(values), Blocks.at(values, values));
        values[0] = 9;
        assertThat(made)
                .extracting(blocks -> blocks.offset(0) + blocks.count(0))
                .containsExactly(1L, 2L);
    }

    @Test
    void namesWhatIsWrong() {
        assertThatIllegalArgumentException().isThrownBy(() -> Blocks.of(1, -2)).withMessageContaining("block 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Blocks.of(Long.MAX_VALUE, 1))
                .withMessageContaining("block 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Blocks.at(new int[] {1}, new int[] {-1}))
                .withMessageContaining("offset -1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Blocks.at(new int[2], new int[3]))
                .withMessageContaining("2 counts and 3 offsets");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Blocks.balanced(5, 0))
                .withMessageContaining("0 ranks");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Blocks.balanced(-5, 1))
                .withMessageContaining("-5");
    }

    @Property(seed = "1")
    void balancedBlocksCoverTheTotalAndDifferByAtMostOne(
            @ForAll @LongRange(min = 0) long total, @ForAll @IntRange(min = 1, max = 50) int ranks) {
        Blocks blocks = Blocks.balanced(total, ranks);
        List<Long> counts =
                IntStream.range(0, blocks.size()).mapToObj(blocks::count).toList();
        assertThat(counts).hasSize(ranks).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(counts.get(0) - counts.get(ranks - 1)).isLessThanOrEqualTo(1);
        assertThat(counts.stream().mapToLong(Long::longValue).sum())
                .isEqualTo(total)
                .isEqualTo(blocks.extent());
    }

    @Property(seed = "2")
    void extentAndOverlapAreThoseOfTheElementsCovered(
            @ForAll @Size(4) List<@IntRange(max = 3) Integer> counts,
            @ForAll @Size(4) List<@IntRange(max = 12) Integer> offsets) {
        BitSet covered = new BitSet();
        IntStream.range(0, 4).forEach(rank -> covered.set(offsets.get(rank), offsets.get(rank) + counts.get(rank)));
        Blocks blocks = Blocks.at(
                counts.stream().mapToInt(n -> n).toArray(),
                offsets.stream().mapToInt(n -> n).toArray());
        assertThat(blocks.extent()).isEqualTo(covered.length());
        assertThat(blocks.isDisjoint())
                .isEqualTo(covered.cardinality()
                        == counts.stream().mapToInt(n -> n).sum());
    }
}
