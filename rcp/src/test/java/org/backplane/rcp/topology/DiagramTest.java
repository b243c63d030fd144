package org.backplane.rcp.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.junit.Ranks;
import org.backplane.rcp.Topology;
import org.backplane.rcp.topology.Diagram.Link;
import org.backplane.rcp.topology.Diagram.Style;
import org.junit.jupiter.api.Test;

class DiagramTest {
    private static final List<List<Axis>> GRIDS = List.of(
            List.of(Axis.periodic(12)),
            List.of(Axis.bounded(3), Axis.periodic(4)),
            List.of(Axis.periodic(12), Axis.periodic(1)),
            List.of(Axis.periodic(2), Axis.bounded(2), Axis.periodic(3)),
            List.of(Axis.bounded(2), Axis.periodic(3), Axis.bounded(1), Axis.periodic(2)));

    @Test
    @Ranks(12)
    void aRankOfAGridIsLinkedToThoseThatAShiftReachesAndKeepsItsDistance(Communicator world) {
        for (List<Axis> axes : GRIDS) {
            try (Cartesian grid = world.cartesian(axes)) {
                int rank = grid.rank();
                List<Link> expected = new ArrayList<>();
                for (int axis = 0; axis < axes.size(); axis++) {
                    int next = grid.shift(axis, 1).destination();
                    if (next != Mpi.NO_RANK) {
                        expected.add(new Link(rank, next, next > rank ? Style.LINE : Style.WRAP, ""));
                    }
                }
                Diagram diagram = Diagram.of(Topology.of("", grid));
                Vector own = diagram.places().get(rank);

                assertThat(diagram.links())
                        .filteredOn(link -> link.from() == rank)
                        .isEqualTo(expected);
                assertThat(diagram.places())
                        .hasSize(12)
                        .filteredOn(place -> place.minus(own).length() < 0.99)
                        .containsExactly(own);
            }
        }
    }

    @Test
    void aGridIsLaidOutAsAMatrixAndItsCaptionNamesEachAxis() {
        Diagram diagram = Diagram.of(new Topology.Grid("", GRIDS.get(1)));

        assertThat(diagram.places().get(6)).isEqualTo(new Vector(2, 1));
        assertThat(diagram.caption()).isEqualTo("Cartesian, 3 × 4, bounded × periodic");
        assertThat(Diagram.of(new Topology.Grid("", List.of())).places()).hasSize(1);
    }

    @Test
    void aGraphHasOneLineForAMutualEdgeAndAnArrowForAnyOther() {
        GraphTopology graph = GraphTopology.of(new int[] {1, 1, 2}, new int[] {0}, new int[] {2});

        assertThat(Diagram.of(new Topology.WholeGraph("", graph)).links())
                .containsExactly(
                        new Link(0, 1, Style.LINE, ""),
                        new Link(0, 2, Style.ARROW, ""),
                        new Link(2, 2, Style.LINE, ""));
    }

    @Test
    void aDistributedGraphHasAnArrowEachWayWithItsWeights() {
        List<Edge> edges = List.of(new Edge(0, 1, 5), new Edge(1, 0), new Edge(1, 2, 2), new Edge(1, 2, 3));

        assertThat(Diagram.of(new Topology.Distributed("", 3, edges)).links())
                .containsExactly(
                        new Link(0, 1, Style.CURVED_ARROW, "5"),
                        new Link(1, 0, Style.CURVED_ARROW, "1"),
                        new Link(1, 2, Style.ARROW, "2, 3"));
    }

    @Test
    void whatIsTooLargeHasOnlyACaption() {
        List<Topology> large = List.of(
                new Topology.Plain("", Integer.MAX_VALUE),
                new Topology.Grid("", Axis.balanced(1 << 30, 3, true)),
                new Topology.Grid("", Axis.balanced(Diagram.MOST_RANKS, 10, true)),
                new Topology.Distributed("", 2, Collections.nCopies(Diagram.MOST_LINKS + 1, new Edge(0, 1))));

        assertThat(large).map(Diagram::of).allSatisfy(diagram -> {
            assertThat(diagram.caption()).endsWith("too large to draw");
            assertThat(diagram.places()).isEmpty();
        });
    }
}
