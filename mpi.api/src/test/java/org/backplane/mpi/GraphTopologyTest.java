package org.backplane.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class GraphTopologyTest {
    @Test
    void answersAsInTheStandardsExample() {
        GraphTopology graph = GraphTopology.fromIndex(new int[] {2, 3, 4, 6}, new int[] {1, 3, 0, 3, 0, 2});
        assertThat(List.of(graph.nodeCount(), graph.edgeCount(), graph.index(1), graph.edge(5)))
                .containsExactly(4, 6, 3, 2);
        assertThat(graph.neighbours(3)).containsExactly(0, 2);
        assertThat(graph).hasToString("GraphTopology[[1, 3], [0], [3], [0, 2]]");
    }

    @Test
    void doesNotShareItsArrays() {
        int[] index = {1, 1};
        int[] edges = {1};
        GraphTopology graph = GraphTopology.fromIndex(index, edges);
        for (int[] array : List.of(index, edges, graph.index(), graph.edges(), graph.neighbours(0))) {
            array[0] = 0;
        }
        assertThat(graph)
                .isEqualTo(GraphTopology.of(new int[] {1}, new int[0]))
                .isNotEqualTo(GraphTopology.of(new int[0], new int[] {1}));
    }

    @Test
    void namesTheEntryThatIsWrong() {
        GraphTopology loop = GraphTopology.of(new int[] {0});
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GraphTopology.fromIndex(new int[] {2, 1}, new int[1]))
                .withMessageContaining("index[1]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GraphTopology.fromIndex(new int[] {-1}, new int[0]))
                .withMessageContaining("index[0]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GraphTopology.fromIndex(new int[] {2}, new int[1]))
                .withMessageContaining("2 edges");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GraphTopology.of(new int[0], new int[] {2}))
                .withMessageContaining("node 1 has neighbour 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GraphTopology.of(new int[] {-1}))
                .withMessageContaining("neighbour -1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> loop.neighbours(1))
                .withMessageContaining("node 1");
        assertThatIllegalArgumentException().isThrownBy(() -> loop.edge(-1)).withMessageContaining("edge -1");
    }

    @Property(seed = "1", tries = 300)
    void bothDescriptionsGiveTheSameGraph(@ForAll("adjacencies") int[][] adjacency) {
        GraphTopology graph = GraphTopology.of(adjacency);
        assertThat(IntStream.range(0, graph.nodeCount())
                        .mapToObj(graph::neighbours)
                        .toArray(int[][]::new))
                .isDeepEqualTo(adjacency);
        assertThat(GraphTopology.fromIndex(graph.index(), graph.edges()))
                .isEqualTo(graph)
                .hasSameHashCodeAs(graph);
    }

    @Provide
    Arbitrary<int[][]> adjacencies() {
        return Arbitraries.integers()
                .between(1, 6)
                .flatMap(nodes -> Arbitraries.integers()
                        .between(0, nodes - 1)
                        .array(int[].class)
                        .ofMaxSize(4)
                        .array(int[][].class)
                        .ofSize(nodes));
    }
}
