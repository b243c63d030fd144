package org.backplane.examples;

import java.util.List;
import java.util.Locale;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.backplane.mpi.UsageException;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine.Command;

/** Two models, each on ranks of its own, that meet only through an inter-communicator. */
@Component(property = Program.NAME + "=coupling")
@Command(name = "coupling", description = "A cold ocean and warm air, each on half of the ranks, exchange heat.")
public final class Coupling implements Program {
    private static final int DAYS = 5;
    private static final int TAG = 0;

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        if (!Arguments.parse(this, args, world)) {
            return;
        }
        if (world.size() < 2) {
            throw new UsageException("coupling needs a rank for each of its two models; run it with -n 2 or more");
        }

        // The lower ranks are the ocean, and the first rank of each model is its leader.
        int firstAirRank = world.size() / 2;
        boolean ocean = world.rank() < firstAirRank;
        try (Communicator model = world.split(ocean ? 0 : 1);
                Intercommunicator surface = model.intercommunicator(0, world, ocean ? firstAirRank : 0, TAG)) {
            double temperature = ocean ? 10 : 30;
            double response = ocean ? 0.1 : 0.4;
            for (int day = 1; day <= DAYS; day++) {
                double other = meanAcross(surface, temperature);
                if (world.rank() == 0) {
                    System.out.printf(Locale.ROOT, "day %d: ocean %.2f, air %.2f%n", day, temperature, other);
                }
                temperature += response * (other - temperature);
            }
        }
    }

    /** A reduction across an inter-communicator gives each side the result for the other side. */
    private static double meanAcross(Intercommunicator surface, double own) {
        double[] sum = new double[1];
        surface.allReduce(Span.of(new double[] {own}), Span.of(sum), Op.SUM);
        return sum[0] / surface.remoteSize();
    }
}
