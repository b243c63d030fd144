package org.backplane.mpi;

import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** A communicator whose ranks lie on a grid, in row-major order: the last axis varies fastest (section 7.5.1). */
@ProviderType
public interface Cartesian extends Topological {
    List<Axis> axes();

    /** This rank's position on each axis. */
    default int[] coordinates() {
        return coordinates(rank());
    }

    /** A rank's position on each axis. */
    int[] coordinates(int rank);

    /** The rank at a position. A coordinate wraps around on a periodic axis, and must lie on a bounded one. */
    int rankAt(int... coordinates);

    /** The ranks that lie {@code distance} steps behind and ahead of this one on an axis. */
    Shift shift(int axis, int distance);

    /**
     * Cuts the grid into grids of fewer dimensions, such as its rows, and returns the one that has this rank.
     * Collective.
     *
     * @param keptAxes the distinct axes that remain; they keep their order in this grid
     */
    Cartesian subGrid(int... keptAxes);

    @Override
    Cartesian duplicate();

    @Override
    Duplication<Cartesian> startDuplicate();

    @Override
    Cartesian duplicate(Map<String, String> hints);
}
