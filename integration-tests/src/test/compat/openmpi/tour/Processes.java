package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.ints;
import static tour.Everything.rank;
import static tour.Transcript.see;

import java.nio.IntBuffer;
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
        Intracomm side = WORLD.split(Math.min(rank, 1), 0);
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
                link = plain ? side.accept(port, 0) : side.accept(port, none, 0);
                if (plain) {
                    Intracomm.unpublishName(service, port);
                } else {
                    Intracomm.unpublishName(service, none, port);
                }
                Intracomm.closePort(port);
            } else {
                WORLD.barrier();
                link = plain
                        ? side.connect(Intracomm.lookupName(service), 0)
                        : side.connect(Intracomm.lookupName(service, none), none, 0);
            }
            IntBuffer value = ints(0);
            link.allReduce(ints(rank + 1), value, 1, INT, MPI.SUM);
            link.disconnect();
            see("ports: " + service, value, link.isNull());
        }
    }

    private static String[] child(int number) {
        return new String[] {
            "-XX:TieredStopAtLevel=1",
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
