package mpi;

import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Topological;
import org.backplane.mpi.compat.Topologies;
import org.jspecify.annotations.Nullable;

/** A communicator whose ranks are the nodes of a graph, or of a distributed graph. */
public final class GraphComm extends Intracomm {
    private final boolean weighted;

    GraphComm(@Nullable Topological graph, boolean weighted) {
        super(graph);
        this.weighted = weighted;
    }

    @Override
    public GraphComm clone() {
        return (GraphComm) super.clone();
    }

    @Override
    public GraphComm dup() throws MPIException {
        return (GraphComm) super.dup();
    }

    @Override
    public GraphComm iDup() throws MPIException {
        return (GraphComm) super.iDup();
    }

    @Override
    public GraphComm dupWithInfo(Info info) throws MPIException {
        return (GraphComm) super.dupWithInfo(info);
    }

    public GraphParms getDims() throws MPIException {
        GraphTopology graph = as(Graph.class).topology();
        return new GraphParms(graph.index(), graph.edges());
    }

    public int[] getNeighbors(int rank) throws MPIException {
        GraphTopology graph = as(Graph.class).topology();
        return handler.call(() -> graph.neighbours(rank));
    }

    public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
        DistributedGraph graph = as(DistributedGraph.class);
        return new DistGraphNeighbors(
                graph.sources().ranks(),
                graph.sources().weights(),
                graph.destinations().ranks(),
                graph.destinations().weights(),
                weighted);
    }

    public int map(int[] index, int[] edges) throws MPIException {
        return handler.call(() -> Topologies.place(api(), MPI.UNDEFINED, index.length));
    }

    @Override
    Comm blank() {
        return new GraphComm(null, weighted);
    }

    private <G> G as(Class<G> kind) throws MPIException {
        AnyCommunicator graph = handler.call(this::api);
        if (!kind.isInstance(graph)) {
            throw handler.raise(
                    MPI.ERR_TOPOLOGY,
                    "this call is for a " + kind.getSimpleName() + ", and the communicator is the other kind of graph");
        }
        return kind.cast(graph);
    }
}
