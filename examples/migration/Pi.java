import org.backplane.Backplane;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;

/** Integrates 4 / (1 + x * x) from 0 to 1, in Backplane's own API. Its argument is the number of steps. */
public class Pi {
    public static void main(String[] args) {
        int steps = Integer.parseInt(args[0]);
        Communicator world = Backplane.mpi().world();
        double sum = 0;
        for (int i = world.rank(); i < steps; i += world.size()) {
            sum += 4 / (1 + Math.pow((i + 0.5) / steps, 2)) / steps;
        }
        sum = world.reduce(sum, Op.SUM, 0);
        if (world.rank() == 0) {
            System.out.println("pi is about " + Math.round(sum * 1e6) / 1e6);
        }
    }
}
