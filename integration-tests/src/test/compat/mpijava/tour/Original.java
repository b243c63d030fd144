package tour;

import static mpi.MPI.INT;
import static tour.Everything.blank;
import static tour.Everything.mine;
import static tour.Everything.other;
import static tour.Everything.world;
import static tour.Transcript.see;

import mpi.Comm;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;

/** What mpiJava has and MPJ Express lacks. It is compiled against the adapter. */
public final class Original implements Runnable {
    @Override
    public void run() {
        byte[] out = new byte[world.Pack_size(3, INT)];
        int end = world.Pack(mine(), 5, 1, INT, out, world.Pack(mine(), 1, 2, INT, out, 0));
        MPI.Buffer_attach(new byte[end + MPI.BSEND_OVERHEAD]);
        Request send = world.Ibsend(out, 0, end, MPI.PACKED, other, 0);
        send.Free();

        byte[] in = new byte[end];
        Prequest receive = world.Recv_init(in, 0, end, MPI.PACKED, other, 0);
        receive.Start();
        receive.Wait();
        receive.Free();
        int[] ints = blank();
        int position = world.Unpack(in, 4, ints, 1, 2, INT);

        Comm copy = (Comm) world.clone();
        copy.Free();
        see("mpiJava's own", position, ints, send.Is_null(), receive.Is_null(), copy.Is_null(), world.Is_null());
    }
}
