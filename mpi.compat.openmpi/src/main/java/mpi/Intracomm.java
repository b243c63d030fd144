package mpi;

import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Edge;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.Port;
import org.backplane.mpi.Spawn;
import org.backplane.mpi.compat.Refusal;
import org.backplane.mpi.compat.Topologies;
import org.jspecify.annotations.Nullable;

/** A communicator of one group. Where a rank gets no new communicator, it gets one that {@link #isNull()}. */
public class Intracomm extends Comm {
    private static final Map<String, Port> PORTS = new ConcurrentHashMap<>();

    Intracomm(@Nullable Communicator communicator) {
        super(communicator);
    }

    @Override
    public Intracomm clone() {
        return (Intracomm) super.clone();
    }

    @Override
    public Intracomm dup() throws MPIException {
        return (Intracomm) super.dup();
    }

    @Override
    public Intracomm iDup() throws MPIException {
        return (Intracomm) super.iDup();
    }

    @Override
    public Intracomm dupWithInfo(Info info) throws MPIException {
        return (Intracomm) super.dupWithInfo(info);
    }

    public final Intracomm split(int colour, int key) throws MPIException {
        return make(() -> new Intracomm(
                group().splitIf(colour != MPI.UNDEFINED, colour, key).orElse(null)));
    }

    public final Intracomm splitType(int splitType, int key, @Nullable Info info) throws MPIException {
        if (splitType != TYPE_SHARED && splitType != MPI.UNDEFINED) {
            throw handler.raise(MPI.ERR_ARG, "the split type is " + splitType + "; use TYPE_SHARED or MPI.UNDEFINED");
        }
        return make(() -> {
            try (Communicator host = group().splitShared()) {
                return new Intracomm(
                        host.splitIf(splitType == TYPE_SHARED, 0, key).orElse(null));
            }
        });
    }

    public final Intracomm create(Group group) throws MPIException {
        return make(() -> new Intracomm(group().create(group.members()).orElse(null)));
    }

    public final Intracomm createGroup(Group group, int tag) throws MPIException {
        boolean member = group.getRank() != MPI.UNDEFINED;
        return make(() -> new Intracomm(member ? group().createAmong(group.members(), tag) : null));
    }

    public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder) throws MPIException {
        return make(() -> new CartComm(Topologies.grid(group(), dims, periods, reorder)));
    }

    public final GraphComm createGraph(int[] index, int[] edges, boolean reorder) throws MPIException {
        return make(() -> new GraphComm(Topologies.graph(group(), index, edges, reorder), false));
    }

    public final GraphComm createDistGraph(
            int[] sources,
            int[] degrees,
            int[] destinations,
            int @Nullable [] weights,
            @Nullable Info info,
            boolean reorder)
            throws MPIException {
        return make(() -> {
            List<Edge> edges = new ArrayList<>();
            for (int i = 0; i < sources.length; i++) {
                for (int left = degrees[i]; left > 0; left--) {
                    int at = edges.size();
                    edges.add(new Edge(sources[i], destinations[at], weights == null ? 1 : weights[at]));
                }
            }
            return new GraphComm(group().distributedGraph(edges, Topologies.order(reorder)), weights != null);
        });
    }

    public final GraphComm createDistGraph(
            int[] sources, int[] degrees, int[] destinations, @Nullable Info info, boolean reorder)
            throws MPIException {
        return createDistGraph(sources, degrees, destinations, null, info, reorder);
    }

    public final GraphComm createDistGraphAdjacent(
            int[] sources,
            int[] sourceWeights,
            int[] destinations,
            int[] destWeights,
            @Nullable Info info,
            boolean reorder)
            throws MPIException {
        return make(() -> new GraphComm(
                group().distributedGraph(
                                Neighbours.weighted(sources, sourceWeights),
                                Neighbours.weighted(destinations, destWeights),
                                Topologies.order(reorder)),
                true));
    }

    public final GraphComm createDistGraphAdjacent(
            int[] sources, int[] destinations, @Nullable Info info, boolean reorder) throws MPIException {
        return make(() -> new GraphComm(
                group().distributedGraph(
                                Neighbours.of(sources), Neighbours.of(destinations), Topologies.order(reorder)),
                false));
    }

    public void scan(Object sendBuf, Object recvBuf, int count, Datatype type, Op op) throws MPIException {
        handler.run(() -> blocking().scan(sendBuf, 0, recvBuf, 0, count, type.type(), op.on(type)));
    }

    public Request iScan(Buffer sendBuf, Buffer recvBuf, int count, Datatype type, Op op) throws MPIException {
        return handler.call(() -> request(async().scan(sendBuf, 0, recvBuf, 0, count, type.type(), op.on(type))));
    }

    public void scan(Object buf, int count, Datatype type, Op op) throws MPIException {
        handler.run(() -> group().scan(op.operands(buf, count, type), op.reduction(type)));
    }

    public Request iScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return handler.call(() -> request(group().async().scan(op.operands(buf, count, type), op.reduction(type))));
    }

    public void exScan(Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op) throws MPIException {
        handler.run(() -> blocking().exclusiveScan(sendBuf, recvBuf, count, type.type(), op.on(type)));
    }

    public Request iExScan(Buffer sendBuf, @Nullable Buffer recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        return handler.call(() -> request(async().exclusiveScan(sendBuf, recvBuf, count, type.type(), op.on(type))));
    }

    public void exScan(Object buf, int count, Datatype type, Op op) throws MPIException {
        handler.run(() -> group().exclusiveScan(op.operands(buf, count, type), op.reduction(type)));
    }

    public Request iExScan(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return handler.call(
                () -> request(group().async().exclusiveScan(op.operands(buf, count, type), op.reduction(type))));
    }

    public static String openPort() throws MPIException {
        return openPort(MPI.INFO_NULL);
    }

    public static String openPort(Info info) throws MPIException {
        Port port = MPI.call(() -> MPI.BINDING.mpi().openPort(Info.hints(info)));
        PORTS.put(port.name(), port);
        return port.name();
    }

    public static void closePort(String name) throws MPIException {
        MPI.run(() -> port(name).close());
        PORTS.remove(name);
    }

    public final Intercomm accept(@Nullable String port, int root) throws MPIException {
        return accept(port, MPI.INFO_NULL, root);
    }

    public final Intercomm accept(@Nullable String port, Info info, int root) throws MPIException {
        return make(() -> new Intercomm(group().accept(port == null ? null : PORTS.get(port), root, Info.hints(info))));
    }

    public final Intercomm connect(@Nullable String port, int root) throws MPIException {
        return connect(port, MPI.INFO_NULL, root);
    }

    public final Intercomm connect(@Nullable String port, Info info, int root) throws MPIException {
        return make(() -> new Intercomm(group().connect(port, root, Info.hints(info))));
    }

    public static void publishName(String service, String port) throws MPIException {
        publishName(service, MPI.INFO_NULL, port);
    }

    public static void publishName(String service, Info info, String port) throws MPIException {
        MPI.run(() -> port(port).publish(service, Info.hints(info)));
    }

    public static void unpublishName(String service, String port) throws MPIException {
        unpublishName(service, MPI.INFO_NULL, port);
    }

    /** Uses the hints that the service was published with. */
    public static void unpublishName(String service, Info info, String port) throws MPIException {
        MPI.run(() -> port(port).unpublish(service));
    }

    public static String lookupName(String service) throws MPIException {
        return lookupName(service, MPI.INFO_NULL);
    }

    public static String lookupName(String service, Info info) throws MPIException {
        return MPI.call(() -> MPI.BINDING
                .mpi()
                .lookup(service, Info.hints(info))
                .orElseThrow(() -> Refusal.of(ErrorClass.NAME, "no port has published '" + service + "'")));
    }

    /**
     * The command {@code java} starts its main class, jar or source file with this job's class path and options, in
     * place of its own.
     */
    public final Intercomm spawn(
            String command, String @Nullable [] argv, int maxprocs, Info info, int root, int @Nullable [] errcodes)
            throws MPIException {
        return spawnMultiple(
                new String[] {command},
                argv == null ? null : new String[][] {argv},
                new int[] {maxprocs},
                new Info[] {info},
                root,
                errcodes);
    }

    /** As {@link #spawn}, for several commands. */
    public final Intercomm spawnMultiple(
            String[] commands,
            String @Nullable [][] argv,
            int[] maxprocs,
            Info @Nullable [] info,
            int root,
            int @Nullable [] errcodes)
            throws MPIException {
        return make(() -> {
            List<Spawn> children = new ArrayList<>();
            for (int i = 0; api().rank() == root && i < commands.length; i++) {
                children.add(Commands.spawn(commands[i], argv == null ? null : argv[i])
                        .withRanks(maxprocs[i])
                        .withHints(Info.hints(info == null ? null : info[i])));
            }

            Intercommunicator job = group().spawn(children, root);
            if (errcodes != null) {
                Arrays.fill(errcodes, 0, Math.min(errcodes.length, job.remoteSize()), MPI.SUCCESS);
            }
            return new Intercomm(job);
        });
    }

    @Override
    Comm blank() {
        return new Intracomm(null);
    }

    final <C extends Comm> C make(Supplier<C> body) throws MPIException {
        return child(handler.call(body));
    }

    private static Port port(String name) {
        Port port = PORTS.get(name);
        if (port == null) {
            throw Refusal.of(ErrorClass.PORT, "this rank has no open port '" + name + "'; use one from openPort");
        }
        return port;
    }
}
