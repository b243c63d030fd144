package tour;

import static mpi.MPI.INT;
import static tour.Everything.blank;
import static tour.Everything.mine;
import static tour.Everything.notes;
import static tour.Everything.of;
import static tour.Everything.other;
import static tour.Everything.rank;
import static tour.Everything.world;
import static tour.Transcript.attempt;
import static tour.Transcript.see;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;
import tour.Everything.Note;

/** Point-to-point calls and requests. */
final class Messages {
    static void run() {
        modes("ints", IntStream.range(0, 12).toArray(), new int[12], INT);
        modes("objects", "abcdefghijkl".split(""), new String[12], MPI.OBJECT);
        buffered();
        blocking();
        objects();
        requests();
    }

    private static void modes(String name, Object out, Object in, Datatype type) {
        Request[] receives = new Request[12];
        for (int i = 0; i < 11; i++) {
            receives[i] = world.Irecv(in, i, 1, type, other, i);
        }
        Prequest last = world.Recv_init(in, 11, 1, type, other, 11);
        last.Start();
        receives[11] = last;
        world.Barrier();
        world.Send(out, 0, 1, type, other, 0);
        world.Send(out, 1, 1, type, other, 1);
        world.Ssend(out, 2, 1, type, other, 2);
        world.Rsend(out, 3, 1, type, other, 3);
        Request.Waitall(new Request[] {
            world.Isend(out, 4, 1, type, other, 4),
            world.Isend(out, 5, 1, type, other, 5),
            world.Issend(out, 6, 1, type, other, 6),
            world.Irsend(out, 7, 1, type, other, 7)
        });
        Prequest[] sends = {
            world.Send_init(out, 8, 1, type, other, 8),
            world.Send_init(out, 9, 1, type, other, 9),
            world.Ssend_init(out, 10, 1, type, other, 10),
            world.Rsend_init(out, 11, 1, type, other, 11)
        };
        Prequest.Startall(sends);
        for (Prequest send : sends) {
            send.Wait();
        }
        for (Request receive : receives) {
            receive.Wait();
        }
        see("modes of " + name, in, receives[0].Is_null());
        see("a persistent request of " + name + " is null", last.Is_null());
    }

    /** One at a time, since MPJ Express never returns from a buffered send that follows others. */
    private static void buffered() {
        int[] in = blank();
        for (int i = 0; i < 3; i++) {
            MPI.Buffer_attach(ByteBuffer.allocate(1 << 16));
            if (i == 0) {
                world.Bsend(mine(), i, 1, INT, other, 0);
            } else if (i == 1) {
                world.Ibsend(mine(), i, 1, INT, other, 0);
            } else {
                world.Bsend_init(mine(), i, 1, INT, other, 0).Start();
            }
            world.Recv(in, i, 1, INT, other, 0);
            world.Barrier();
            MPI.Buffer_detach();
        }
        see("buffered", in);
    }

    private static void blocking() {
        int[] in = blank();
        Status status = world.Sendrecv(mine(), 3, 2, INT, other, 5, in, 1, 6, INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
        see(
                "Sendrecv",
                of(status),
                status.numEls,
                status.Get_count(INT),
                status.Get_elements(INT),
                status.Test_cancelled(),
                in);
        status.free();
        int[] array = mine();
        see(
                "Sendrecv_replace",
                of(world.Sendrecv_replace(array, 1, 2, INT, other, 1, other, 1)),
                array,
                of(new Status()));
        see("nothing to probe", world.Iprobe(other, 77));
        Request send = world.Isend(mine(), 0, 4, INT, other, 2);
        see(
                "Probe",
                world.Probe(MPI.ANY_SOURCE, 2).Get_count(INT),
                world.Iprobe(other, 2).source,
                of(world.Recv(in, 0, 8, INT, other, 2)));
        send.Wait();
        int[] little = new int[3];
        see(
                "more room than there is",
                of(world.Sendrecv(mine(), 0, 2, INT, other, 3, little, 1, 99, INT, other, 3)),
                little);
        attempt("nobody", () -> of(world.Recv(in, 0, 1, INT, MPI.PROC_NULL, 0)));
        attempt("a count beyond the array is refused", () -> world.Isend(in, 7, 2, INT, other, 99));
    }

    private static void objects() {
        double[][] rows = {new double[50_000], null, {rank}};
        double[][] arrived = new double[4][];
        Request receive = world.Irecv(arrived, 1, 3, MPI.OBJECT, other, 0);
        world.Send(rows, 0, 3, MPI.OBJECT, other, 0);
        see("large objects", of(receive.Wait()), arrived[0], arrived[1].length, arrived[2], arrived[3]);
        Request[] sends = {
            world.Isend(notes(), 0, 3, MPI.OBJECT, other, 1), world.Isend(notes(), 5, 1, MPI.OBJECT, other, 2)
        };
        Note[] in = new Note[5];
        world.Recv(in, 4, 1, MPI.OBJECT, other, 2);
        see(
                "objects out of order",
                world.Probe(other, 1).Get_count(MPI.OBJECT),
                world.Recv(in, 0, 4, MPI.OBJECT, other, 1).Get_count(MPI.OBJECT),
                in);
        Request.Waitall(sends);
        Datatype alternate = Datatype.Vector(2, 1, 2, MPI.OBJECT);
        alternate.Commit();
        Note[] picked = new Note[3];
        world.Sendrecv(notes(), 1, 1, alternate, other, 0, picked, 0, 2, MPI.OBJECT, other, 0);
        see("a vector of objects", (Object) picked);
    }

    @SuppressWarnings({"deprecation", "removal"})
    private static void requests() {
        Request[] all = new Request[4];
        for (int i = 0; i < all.length; i++) {
            all[i] = world.Irecv(blank(), 0, 8, INT, rank, 10 + i);
        }
        see("none done", all[0].Test(), Request.Testany(all), Request.Testall(all), Request.Testsome(all).length);
        world.Send(mine(), 0, 3, INT, rank, 12);
        Status status = Request.Waitany(all);
        see("Waitany", of(status), status.index, all[2].Is_null());
        world.Send(mine(), 0, 1, INT, rank, 11);
        status = Request.Waitsome(all)[0];
        see("Waitsome", status == null ? null : of(status) + " at " + status.index);
        world.Send(mine(), 0, 2, INT, rank, 10);
        do {
            status = all[0].Test();
        } while (status == null);
        world.Send(mine(), 0, 4, INT, rank, 13);
        see(
                "Test and Waitall",
                of(status),
                of(Request.Waitall(all)[3]),
                Request.Testall(all).length,
                Request.Testany(all));
        all[0].finalize();
        Request never = world.Irecv(blank(), 0, 1, INT, other, 98);
        attempt("Cancel", () -> {
            never.Cancel();
            Status outcome = never.Test();
            return outcome == null ? "under way" : outcome.Test_cancelled();
        });
    }
}
