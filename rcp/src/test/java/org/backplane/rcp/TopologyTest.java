package org.backplane.rcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.junit.Ranks;
import org.junit.jupiter.api.Test;

class TopologyTest {
    @Test
    @Ranks(4)
    void eachKindOfCommunicatorIsDescribedAlikeOnEveryRank(Communicator world) {
        List<Axis> axes = List.of(Axis.periodic(2), Axis.bounded(2));
        GraphTopology star = GraphTopology.of(new int[] {1, 2, 3}, new int[] {0}, new int[] {0}, new int[] {0});
        List<Edge> edges = List.of(new Edge(0, 1, 5), new Edge(1, 0, 0), new Edge(3, 3, 2));

        assertThat(describe(world.duplicate())).isEqualTo(new Topology.Plain("name", 4));
        assertThat(describe(world.cartesian(axes))).isEqualTo(new Topology.Grid("name", axes));
        assertThat(describe(world.graph(star))).isEqualTo(new Topology.WholeGraph("name", star));
        assertThat(describe(world.distributedGraph(world.rank() == 2 ? edges : List.of())))
                .isEqualTo(new Topology.Distributed("name", 4, edges));
    }

    @Test
    void whatNoCommunicatorCouldHaveIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Topology.Plain("", 0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Topology.Grid("", List.of(Axis.bounded(65_536), Axis.bounded(65_536))));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Topology.Distributed("", 2, List.of(new Edge(0, 2))))
                .withMessageContaining("0 to 1");
    }

    private static Topology describe(Communicator communicator) {
        try (communicator) {
            return Topology.of("name", communicator);
        }
    }
}
