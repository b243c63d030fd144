package org.backplane.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.backplane.mpi.Group.Range;
import org.junit.jupiter.api.Test;

class GroupTest {
    private final Group group = Group.of(10, 11, 12, 13, 14, 15);

    @Test
    void selectsByRankAndNotByProcess() {
        assertThat(group.include(4, 0)).isEqualTo(Group.of(14, 10));
        assertThat(group.exclude(4, 0)).isEqualTo(Group.of(11, 12, 13, 15));
        assertThat(group.includeRanges(new Range(5, 0, -2), new Range(0, 0))).isEqualTo(Group.of(15, 13, 11, 10));
        assertThat(group.excludeRanges(new Range(1, 4, 2))).isEqualTo(Group.of(10, 12, 14, 15));
        assertThat(group.includeRanges(new Range(1, 5, Integer.MAX_VALUE))).isEqualTo(Group.of(11));
        assertThat(group.include()).isEqualTo(Group.EMPTY);
    }

    @Test
    void doesNotShareItsArray() {
        int[] processes = {1, 2};
        Group made = Group.of(processes);
        processes[0] = 9;
        assertThat(made.process(0)).isOne();
    }

    @Test
    void namesWhatIsWrong() {
        assertThatIllegalArgumentException().isThrownBy(() -> Group.of(3, 3)).withMessageContaining("process 3");
        assertThatIllegalArgumentException().isThrownBy(() -> Group.of(-1)).withMessageContaining("-1");
        assertThatIllegalArgumentException().isThrownBy(() -> group.include(6)).withMessageContaining("rank 6");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> group.exclude(2, 2))
                .withMessageContaining("rank 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> group.translate(new int[] {-1}, group))
                .withMessageContaining("rank -1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> group.includeRanges(new Range(0, 2), new Range(2, 3)))
                .withMessageContaining("rank 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> group.includeRanges(new Range(0, Integer.MAX_VALUE)))
                .withMessageContaining("rank 6");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Range(0, 3, 0))
                .withMessageContaining("stride 0");
        assertThatIllegalArgumentException().isThrownBy(() -> new Range(3, 0)).withMessageContaining("from 3 to 0");
    }

    @Property(seed = "1")
    void setOperationsKeepTheOrderOfLists(
            @ForAll("members") List<Integer> one, @ForAll("members") List<Integer> other) {
        assertThat(of(one).union(of(other)))
                .isEqualTo(of(
                        Stream.concat(one.stream(), other.stream()).distinct().toList()));
        assertThat(of(one).intersection(of(other)))
                .isEqualTo(of(one.stream().filter(other::contains).toList()));
        assertThat(of(one).difference(of(other)))
                .isEqualTo(of(
                        one.stream().filter(process -> !other.contains(process)).toList()));
    }

    @Property(seed = "2")
    void comparesOrderAndThenMembers(@ForAll("members") List<Integer> one, @ForAll("members") List<Integer> other) {
        Comparison unordered = Set.copyOf(one).equals(Set.copyOf(other)) ? Comparison.SIMILAR : Comparison.UNEQUAL;
        assertThat(of(one).compare(of(other))).isEqualTo(one.equals(other) ? Comparison.IDENTICAL : unordered);
        assertThat(of(one)).hasSameHashCodeAs(of(one));
    }

    @Property(seed = "3")
    void translatesToTheRankOfTheSameProcess(
            @ForAll("members") List<Integer> one, @ForAll("members") List<Integer> other) {
        int[] expected = one.stream()
                .mapToInt(process -> other.contains(process) ? other.indexOf(process) : Mpi.NO_RANK)
                .toArray();
        assertThat(of(one).translate(IntStream.range(0, one.size()).toArray(), of(other)))
                .isEqualTo(expected);
        assertThat(of(one).translate(new int[] {Mpi.NO_RANK}, of(other))).containsExactly(Mpi.NO_RANK);
    }

    @Provide
    Arbitrary<List<Integer>> members() {
        return Arbitraries.integers().between(0, 4).list().uniqueElements().ofMaxSize(5);
    }

    private static Group of(List<Integer> processes) {
        return Group.of(processes.stream().mapToInt(Integer::intValue).toArray());
    }
}
