package org.backplane.examples.heat;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.backplane.examples.Arguments;
import org.backplane.gpu.Feature;
import org.backplane.gpu.Gpu;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.backplane.mpi.UsageException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/**
 * Solves the heat equation on a grid of ranks. Each rank owns one {@link Tile} of the plate. In every step the
 * {@link Halo} fetches the cells around that tile from the neighbours, and the {@link Stencil} advances it. A job that
 * has a parent shows it the plate through a {@link Feed}.
 */
@Component(property = Program.NAME + "=heat")
public final class Heat implements Program {
    /** The time that a run covers, if it has enough steps. A finer plate then comes closer to the same solution. */
    private static final double DURATION = 2e-4;

    @Reference
    private Mpi mpi;

    private final AtomicReference<@Nullable Gpu> best = new AtomicReference<>();
    private final Set<MovingStencil> running = ConcurrentHashMap.newKeySet();

    /** Under {@code backplane run} there is one only with {@code --gpu}. */
    @Reference(
            cardinality = ReferenceCardinality.OPTIONAL,
            policy = ReferencePolicy.DYNAMIC,
            policyOption = ReferencePolicyOption.GREEDY)
    void setGpu(Gpu gpu) {
        best.set(gpu);
    }

    /** The device works until this returns. Its successor, if there is one, has been set already. */
    void unsetGpu(Gpu gpu) {
        best.compareAndSet(gpu, null);
        running.forEach(stencil -> stencil.leave(gpu));
    }

    @Override
    public void run(List<String> args) throws IOException {
        Communicator world = mpi.world();
        Options options = new Options();
        if (!Arguments.parse(options, args, world)) {
            return;
        }
        try (Cartesian grid = world.cartesian(Axis.balanced(world.size(), 2, true))) {
            options.check(grid);
            Tile tile = Tile.of(grid, grid.rank(), options.size);
            double timeStep = Math.min(DURATION / options.steps, Stencil.longestStep(options.size));
            double[] cells = diffuse(grid, tile, options.steps, timeStep);
            report(grid, tile, cells, Spiral.at(options.steps * timeStep, tile));
            if (options.image != null) {
                Picture.write(grid, tile, cells, options.image);
            }
        }
    }

    private double[] diffuse(Cartesian grid, Tile tile, int steps, double timeStep) {
        Halo halo = new Halo(grid);
        MovingStencil stencil = stencil(grid, tile, timeStep * tile.size() * tile.size());
        running.add(stencil);
        try (stencil;
                Progress progress = new Progress(grid.rank(), steps)) {
            Feed feed = mpi.parent()
                    .map(parent -> new Feed(parent, grid, tile, steps))
                    .orElse(null);
            if (feed != null) {
                feed.show(0, stencil);
            }
            for (int step = 0; step < steps; step++) {
                halo.exchange(stencil);
                stencil.step();
                mpi.switchPoint();
                progress.show(step + 1);
                if (feed != null) {
                    feed.show(step + 1, stencil);
                }
            }
            return new Frame(tile).unwrap(stencil.framed());
        } finally {
            running.remove(stencil);
        }
    }

    private MovingStencil stencil(Communicator grid, Tile tile, double rate) {
        Gpu gpu = best.get();
        if (gpu != null && !gpu.current().supports(Feature.NATIVE_DOUBLE)) {
            throw new UsageException(gpu.current() + " cannot compute with doubles; leave out --gpu");
        }
        return new MovingStencil(tile, new Frame(tile).wrap(Spiral.at(0, tile)), rate, best::get, place -> {
            if (grid.rank() == 0) {
                System.out.println("computing on " + place);
            }
        });
    }

    /** Unlike a sum of doubles, neither figure depends on the order in which ranks are combined. */
    private static void report(Communicator grid, Tile tile, double[] cells, double[] exact) {
        long checksum = grid.reduce(tile.checksum(cells), Op.BITWISE_XOR, 0);
        double worst = 0;
        for (int cell = 0; cell < cells.length; cell++) {
            worst = Math.max(worst, Math.abs(cells[cell] - exact[cell]));
        }
        double error = grid.reduce(worst, Op.MAX, 0);
        if (grid.rank() == 0) {
            System.out.printf(Locale.ROOT, "checksum: %016x%nerror: %.3e%n", checksum, error);
        }
    }
}
