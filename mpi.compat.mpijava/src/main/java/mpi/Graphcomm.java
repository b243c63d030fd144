package mpi;

import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.compat.Topologies;

/** A communicator whose ranks are the nodes of a graph. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Graphcomm extends Intracomm {
    Graphcomm(Graph graph) {
        super(graph);
    }

    public GraphParms Get() {
        return MPI.call(() -> new GraphParms(graph().index(), graph().edges()));
    }

    public int[] Neighbours(int rank) {
        return MPI.call(() -> graph().neighbours(rank));
    }

    public int Map(int[] index, int[] edges) {
        return MPI.call(() -> Topologies.place(api(), MPI.UNDEFINED, index.length));
    }

    private GraphTopology graph() {
        return ((Graph) api()).topology();
    }
}
