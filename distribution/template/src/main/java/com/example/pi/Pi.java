package com.example.pi;

import java.util.List;
import java.util.Locale;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Computes pi as the area under 4 / (1 + x * x) from 0 to 1. */
@Component(property = Program.NAME + "=pi")
public final class Pi implements Program {
    private static final int STRIPS = 1_000_000;

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        double pi = integrate(world, STRIPS);
        if (world.rank() == 0) {
            System.out.printf(Locale.ROOT, "pi is %.10f, on %d ranks%n", pi, world.size());
        }
    }

    /** Each rank sums its share of the strips, and every rank gets the total. */
    static double integrate(Communicator ranks, int strips) {
        double sum = 0;
        for (int strip = ranks.rank(); strip < strips; strip += ranks.size()) {
            double x = (strip + 0.5) / strips;
            sum += 4 / (1 + x * x);
        }
        return ranks.allReduce(sum, Op.SUM) / strips;
    }
}
