package org.backplane.examples;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.backplane.mpi.RequestSet;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine.Command;

/** Ranks on a graph topology, each of which finds its distance from rank 0 by asking only its neighbours. */
@Component(property = Program.NAME + "=graph")
@Command(name = "graph", description = "Lays the ranks out as a binary tree, and finds how far each is from its root.")
public final class Distances implements Program {
    private static final int TAG = 0;

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        if (!Arguments.parse(this, args, world)) {
            return;
        }
        try (Graph graph = world.graph(binaryTree(world.size()))) {
            // No path is as long as the graph has nodes, so that number stands for "not yet known".
            int distance = graph.rank() == 0 ? 0 : graph.size();
            int before;
            do {
                before = distance;
                for (int theirs : swapWithNeighbours(graph, before)) {
                    distance = Math.min(distance, theirs + 1);
                }
            } while (graph.allReduce(distance != before, Op.OR));

            int[] distances = new int[graph.size()];
            graph.gather(Span.of(new int[] {distance}), Span.of(distances), 0);
            if (graph.rank() == 0) {
                for (int rank = 0; rank < distances.length; rank++) {
                    String neighbours = Arrays.toString(graph.topology().neighbours(rank));
                    System.out.println("rank " + rank + ": distance " + distances[rank] + ", neighbours " + neighbours);
                }
            }
        }
    }

    /** Gives a value to every neighbour, and returns theirs. */
    private int[] swapWithNeighbours(Graph graph, int value) {
        int[] neighbours = graph.neighbours();
        int[] theirs = new int[neighbours.length];
        RequestSet requests = mpi.requests();
        for (int i = 0; i < neighbours.length; i++) {
            requests.add(graph.async().receive(Span.of(theirs).slice(i, 1), neighbours[i], TAG));
            requests.add(graph.async().send(Span.of(new int[] {value}), neighbours[i], TAG));
        }
        requests.awaitAll();
        return theirs;
    }

    /** Joins each node to its parent and to its two children, where it has them. */
    private static GraphTopology binaryTree(int nodes) {
        int[][] neighbours = new int[nodes][];
        Arrays.setAll(
                neighbours,
                node -> IntStream.of(Math.floorDiv(node - 1, 2), 2 * node + 1, 2 * node + 2)
                        .filter(other -> other >= 0 && other < nodes)
                        .toArray());
        return GraphTopology.of(neighbours);
    }
}
