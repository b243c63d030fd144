package org.backplane.mpi.core;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Shift;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.Structure;

/** A grid. The standard fixes the order of its ranks, so positions are worked out here, alike for every provider. */
final class CoreCartesian extends AbstractTopological implements Cartesian {
    private final List<Axis> axes;

    CoreCartesian(Consumer consumer, Link link, List<Axis> axes) {
        super(consumer, link);
        this.axes = axes;
    }

    @Override
    public List<Axis> axes() {
        return axes;
    }

    @Override
    public int[] coordinates(int rank) {
        try {
            Checks.peer(link, "rank", rank);
        } catch (Failure failure) {
            throw failed("coordinates", failure);
        }
        int[] coordinates = new int[axes.size()];
        int rest = rank;
        for (int axis = axes.size() - 1; axis >= 0; axis--) {
            coordinates[axis] = rest % axes.get(axis).length();
            rest /= axes.get(axis).length();
        }
        return coordinates;
    }

    @Override
    public int rankAt(int... coordinates) {
        if (coordinates.length != axes.size()) {
            throw refused(
                    "rankAt",
                    ErrorClass.TOPOLOGY,
                    coordinates.length + " coordinates are given; the grid needs " + axes.size());
        }
        int rank = 0;
        for (int axis = 0; axis < axes.size(); axis++) {
            int length = axes.get(axis).length();
            int position = position(axis, coordinates[axis]);
            if (position < 0) {
                throw refused(
                        "rankAt",
                        ErrorClass.TOPOLOGY,
                        "coordinate " + coordinates[axis] + " is off the bounded axis " + axis + "; use 0 to "
                                + (length - 1));
            }
            rank = rank * length + position;
        }
        return rank;
    }

    @Override
    public Shift shift(int axis, int distance) {
        checkAxis("shift", axis);
        return new Shift(neighbour(axis, -(long) distance), neighbour(axis, distance));
    }

    @Override
    public Cartesian subGrid(int... keptAxes) {
        boolean[] kept = new boolean[axes.size()];
        for (int axis : keptAxes) {
            checkAxis("subGrid", axis);
            if (kept[axis]) {
                throw refused("subGrid", ErrorClass.TOPOLOGY, "axis " + axis + " is given twice; give each once");
            }
            kept[axis] = true;
        }
        List<Axis> remaining = IntStream.range(0, kept.length)
                .filter(axis -> kept[axis])
                .mapToObj(axes::get)
                .toList();
        return derive(
                "subGrid",
                structure -> structure.subGrid(kept),
                (owner, made) -> new CoreCartesian(owner, made, remaining));
    }

    @Override
    public Cartesian duplicate() {
        return copy(Structure::duplicate, (owner, made) -> new CoreCartesian(owner, made, axes));
    }

    @Override
    public Cartesian duplicate(Map<String, String> hints) {
        return copy(hinting(hints), (owner, made) -> new CoreCartesian(owner, made, axes));
    }

    @Override
    public Duplication<Cartesian> startDuplicate() {
        return startDuplicate(Cartesian.class, (owner, made) -> new CoreCartesian(owner, made, axes));
    }

    @Override
    Derivation layout() {
        return structure -> structure.cartesian(axes, false);
    }

    @Override
    Neighbourhood findNeighbourhood(Structure structure) {
        return Neighbourhood.grid(IntStream.range(0, 2 * axes.size())
                .map(block -> neighbour(block / 2, block % 2 == 0 ? -1 : 1))
                .toArray());
    }

    private int neighbour(int axis, long distance) {
        int[] coordinates = coordinates();
        coordinates[axis] = position(axis, coordinates[axis] + distance);
        return coordinates[axis] < 0 ? Mpi.NO_RANK : rankAt(coordinates);
    }

    /** Where a coordinate falls on an axis, or -1 if it is off the end. */
    private int position(int axis, long coordinate) {
        int wrapped = Math.floorMod(coordinate, axes.get(axis).length());
        return wrapped == coordinate || axes.get(axis).periodic() ? wrapped : -1;
    }

    private void checkAxis(String operation, int axis) {
        if (axis < 0 || axis >= axes.size()) {
            throw refused(
                    operation,
                    ErrorClass.TOPOLOGY,
                    "axis " + axis + " is not in a grid of " + axes.size() + " axes, which are numbered from 0");
        }
    }
}
