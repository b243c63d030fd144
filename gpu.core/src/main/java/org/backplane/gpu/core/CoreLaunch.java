package org.backplane.gpu.core;

import org.backplane.gpu.Grid;
import org.backplane.gpu.Launch;

/** A launch that has been checked and encoded. */
final class CoreLaunch implements Launch {
    final long[] arguments;
    final Needs needs;

    private final CoreKernel kernel;
    private final Grid grid;

    CoreLaunch(CoreKernel kernel, Grid grid, long[] arguments, Needs needs) {
        this.kernel = kernel;
        this.grid = grid;
        this.arguments = arguments;
        this.needs = needs;
    }

    @Override
    public CoreKernel kernel() {
        return kernel;
    }

    @Override
    public Grid grid() {
        return grid;
    }

    @Override
    public String toString() {
        return "a launch of " + kernel;
    }
}
