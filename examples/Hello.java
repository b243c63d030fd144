import org.backplane.Backplane;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;

public class Hello {
    public static void main(String[] args) {
        Communicator world = Backplane.mpi().world();
        long total = world.allReduce(world.rank() + 1L, Op.SUM);
        System.out.println("rank " + world.rank() + " of " + world.size() + ": the total is " + total);
    }
}
