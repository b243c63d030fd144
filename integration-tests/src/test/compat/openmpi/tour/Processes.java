package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.rank;
import static tour.Transcript.see;

import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Spawned jobs and ports. Its own {@code main} is the child's. */
public final class Processes {
    public static void main(String[] args) throws MPIException {
        MPI.Init(args);
        Intercomm parent = Intercomm.getParent();
        parent.send(new int[] {Integer.parseInt(args[0])}, 1, INT, 0, 0);
        parent.disconnect();
        MPI.Finalize();
    }

    static void spawn() throws MPIException {
        String java = System.getProperty("java.home") + "/bin/java";
        int[] codes = {-1};
        hear("spawn: one", WORLD.spawn(java, child(41), 1, MPI.INFO_NULL, 0, codes));
        hear(
                "spawn: multiple",
                WORLD.spawnMultiple(
                        new String[] {java},
                        new String[][] {child(42)},
                        new int[] {1},
                        new Info[] {MPI.INFO_NULL},
                        0,
                        null));
        see("spawn: codes", rank == 0 ? codes[0] : 0);
    }

    static void meet() throws MPIException {
        for (int round = 0; round < 2; round++) {
            String service = "service" + round;
            Info none = MPI.INFO_NULL;
            boolean plain = round == 0;
            Intercomm link;
            if (rank == 0) {
                String port = plain ? Intracomm.openPort() : Intracomm.openPort(none);
                if (plain) {
                    Intracomm.publishName(service, port);
                } else {
                    Intracomm.publishName(service, none, port);
                }
                WORLD.barrier();
                link = plain ? MPI.COMM_SELF.accept(port, 0) : MPI.COMM_SELF.accept(port, none, 0);
                if (plain) {
                    Intracomm.unpublishName(service, port);
                } else {
                    Intracomm.unpublishName(service, none, port);
                }
                Intracomm.closePort(port);
            } else {
                WORLD.barrier();
                link = plain
                        ? MPI.COMM_SELF.connect(Intracomm.lookupName(service), 0)
                        : MPI.COMM_SELF.connect(Intracomm.lookupName(service, none), none, 0);
            }
            int[] value = {rank};
            link.sendRecvReplace(value, 1, INT, 0, 0, 0, 0);
            link.disconnect();
            see("ports: " + service, value, link.isNull());
        }
    }

    private static String[] child(int number) {
        return new String[] {
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.library.path=" + System.getProperty("java.library.path"),
            "-cp",
            System.getProperty("java.class.path"),
            "tour.Processes",
            Integer.toString(number)
        };
    }

    private static void hear(String label, Intercomm child) throws MPIException {
        int[] value = {0};
        if (rank == 0) {
            child.recv(value, 1, INT, 0, 0);
        }
        see(label, child.getRemoteSize(), value);
        child.disconnect();
    }
}
