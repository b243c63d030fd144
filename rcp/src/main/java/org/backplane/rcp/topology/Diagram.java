package org.backplane.rcp.topology;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.rcp.Topology;
import org.backplane.rcp.ui.Texts;

/**
 * Where the ranks of a topology lie on a plane, and the lines between them. It is empty if there would be too much to
 * see, and to paint in a moment.
 *
 * @param places one for each rank; no two are much closer than 1
 */
record Diagram(String caption, List<Vector> places, List<Link> links) {
    static final int MOST_RANKS = 1024;
    static final int MOST_LINKS = 4096;

    /** One step along each axis of a grid. The first leads down, as the rows of a matrix do. */
    private static final List<List<Vector>> STEPS = List.of(
            List.of(),
            List.of(new Vector(1, 0)),
            List.of(new Vector(0, 1), new Vector(1, 0)),
            List.of(new Vector(0, 1), new Vector(1, 0), new Vector(0.8, -0.6)));

    /** How a line is drawn. */
    enum Style {
        LINE,
        /** Joins the ends of a periodic axis. */
        WRAP,
        ARROW,
        /** Leaves room for the arrow that comes back. */
        CURVED_ARROW
    }

    /** A line between two ranks, or a loop on one. */
    record Link(int from, int to, Style style, String label) {}

    static Diagram of(Topology topology) {
        if (topology instanceof Topology.Grid grid) {
            return grid(grid);
        }
        int size = topology.size();
        if (topology instanceof Topology.WholeGraph whole) {
            return graph("Graph", size, edges(whole.graph()), false);
        } else if (topology instanceof Topology.Distributed distributed) {
            return graph("Distributed graph", size, distributed.edges(), true);
        }
        String caption = Texts.count(size, "rank") + ", no topology";
        return size > MOST_RANKS ? tooLarge(caption) : new Diagram(caption, ring(size), List.of());
    }

    private static Diagram grid(Topology.Grid grid) {
        String caption = caption(grid);
        if (grid.size() > MOST_RANKS) {
            return tooLarge(caption);
        }
        List<Axis> axes = grid.axes();
        List<Link> links = new ArrayList<>();
        for (int axis = 0; axis < axes.size(); axis++) {
            int last = axes.get(axis).length() - 1;
            int stride = stride(axes, axis);
            for (int rank = 0; rank < grid.size(); rank++) {
                if (coordinate(axes, axis, rank) < last) {
                    links.add(new Link(rank, rank + stride, Style.LINE, ""));
                } else if (axes.get(axis).periodic()) {
                    links.add(new Link(rank, rank - last * stride, Style.WRAP, ""));
                }
            }
        }
        if (links.size() > MOST_LINKS) {
            return tooLarge(caption);
        }
        List<Vector> places = axes.size() < STEPS.size()
                ? IntStream.range(0, grid.size())
                        .mapToObj(rank -> place(axes, rank))
                        .toList()
                : ring(grid.size());
        return new Diagram(caption, places, links);
    }

    private static String caption(Topology.Grid grid) {
        List<Axis> axes = grid.axes();
        String lengths =
                axes.stream().map(axis -> String.valueOf(axis.length())).collect(joining(" × "));
        String kinds = axes.stream().map(Axis::periodic).distinct().count() > 1
                ? axes.stream().map(Diagram::kind).collect(joining(" × ", ", ", ""))
                : axes.stream().limit(1).map(axis -> ", " + kind(axis)).collect(joining());
        return "Cartesian, " + (axes.isEmpty() ? "no axes" : lengths) + kinds;
    }

    private static String kind(Axis axis) {
        return axis.periodic() ? "periodic" : "bounded";
    }

    /** A third axis leads into the depth, and the first two are spread out to make room for it. */
    private static Vector place(List<Axis> axes, int rank) {
        double spread = axes.size() == 3 ? axes.get(2).length() : 1;
        Vector place = new Vector(0, 0);
        for (int axis = 0; axis < axes.size(); axis++) {
            Vector step = STEPS.get(axes.size()).get(axis);
            place = place.plus(step.times(coordinate(axes, axis, rank) * (axis < 2 ? spread : 1)));
        }
        return place;
    }

    private static int coordinate(List<Axis> axes, int axis, int rank) {
        return rank / stride(axes, axis) % axes.get(axis).length();
    }

    private static int stride(List<Axis> axes, int axis) {
        return axes.stream().skip(axis + 1L).mapToInt(Axis::length).reduce(1, Math::multiplyExact);
    }

    private static List<Edge> edges(GraphTopology graph) {
        return IntStream.range(0, graph.nodeCount())
                .boxed()
                .flatMap(node -> Arrays.stream(graph.neighbours(node)).mapToObj(other -> new Edge(node, other)))
                .toList();
    }

    /** Repeated edges are one line. Unless {@code directed}, so are an edge and its reverse. */
    private static Diagram graph(String kind, int size, List<Edge> edges, boolean directed) {
        String caption = kind + ", " + Texts.count(size, "rank") + ", " + Texts.count(edges.size(), "edge");
        if (size > MOST_RANKS || edges.size() > MOST_LINKS) {
            return tooLarge(caption);
        }
        Map<Edge, String> weights = new LinkedHashMap<>();
        for (Edge edge : edges) {
            Edge ends = new Edge(edge.source(), edge.destination());
            weights.merge(ends, String.valueOf(edge.weight()), (first, second) -> first + ", " + second);
        }
        boolean weighted = edges.stream().anyMatch(edge -> edge.weight() != 1);
        List<Link> links = new ArrayList<>();
        weights.forEach((edge, weight) -> {
            boolean mutual = weights.containsKey(new Edge(edge.destination(), edge.source()));
            Style style = !mutual ? Style.ARROW : directed ? Style.CURVED_ARROW : Style.LINE;
            if (style != Style.LINE || edge.source() <= edge.destination()) {
                links.add(new Link(edge.source(), edge.destination(), style, weighted ? weight : ""));
            }
        });
        return new Diagram(caption, ring(size), links);
    }

    /** Clockwise from the top. */
    private static List<Vector> ring(int size) {
        double radius = size == 1 ? 0 : 0.5 / Math.sin(Math.PI / size);
        return IntStream.range(0, size)
                .mapToObj(rank -> new Vector(0, -radius).turned(2 * Math.PI * rank / size))
                .toList();
    }

    private static Diagram tooLarge(String caption) {
        return new Diagram(caption + ": too large to draw", List.of(), List.of());
    }
}
