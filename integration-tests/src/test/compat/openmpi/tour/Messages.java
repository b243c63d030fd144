package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.blank;
import static tour.Everything.fails;
import static tour.Everything.ints;
import static tour.Everything.mine;
import static tour.Everything.of;
import static tour.Everything.other;
import static tour.Everything.rank;
import static tour.Transcript.see;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import mpi.Count;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Point-to-point calls and requests. */
final class Messages {
    static void run() throws MPIException {
        byte[] room = new byte[4096];
        MPI.attachBuffer(room);
        modes();
        see("detach", MPI.detachBuffer() == room);
        blocking();
        probes();
        single();
        several();
    }

    private static void modes() throws MPIException {
        IntBuffer in = MPI.newIntBuffer(12);
        Request[] receives = new Request[12];
        for (int i = 0; i < 12; i++) {
            receives[i] = WORLD.iRecv(MPI.slice(in, i), 1, INT, other, i);
        }
        WORLD.barrier();
        WORLD.send(new int[] {1}, 1, INT, other, 0);
        WORLD.bSend(new int[] {2}, 1, INT, other, 1);
        WORLD.sSend(new int[] {3}, 1, INT, other, 2);
        WORLD.rSend(new int[] {4}, 1, INT, other, 3);
        Request.waitAll(new Request[] {
            WORLD.iSend(ints(5), 1, INT, other, 4),
            WORLD.ibSend(ints(6), 1, INT, other, 5),
            WORLD.isSend(ints(7), 1, INT, other, 6),
            WORLD.irSend(ints(8), 1, INT, other, 7)
        });
        Prequest[] sends = {
            WORLD.sendInit(ints(9), 1, INT, other, 8),
            WORLD.bSendInit(ints(10), 1, INT, other, 9),
            WORLD.sSendInit(ints(11), 1, INT, other, 10),
            WORLD.rSendInit(ints(12), 1, INT, other, 11)
        };
        Prequest.startAll(sends);
        Request.waitAll(sends);
        see("modes", of(Request.waitAllStatus(receives)[11]), in.clear(), receives[0].isNull(), sends[0].isNull());
        for (Prequest send : sends) {
            send.free();
        }
        see("freed", sends[0].isNull());
    }

    private static void blocking() throws MPIException {
        IntBuffer in = blank();
        see(
                "sendRecv",
                of(WORLD.sendRecv(mine().position(3), 2, INT, other, 5, in, 8, INT, MPI.ANY_SOURCE, MPI.ANY_TAG)),
                in);
        int[] array = {rank, 5, 6};
        see("sendRecvReplace", of(WORLD.sendRecvReplace(MPI.slice(array, 0), 2, INT, other, 1, other, 1)), array);
        Request send = WORLD.iSend(ints(1), 1, INT, other, 0);
        int[] longer = {7, 7, 7};
        WORLD.recv(longer, 3, INT, other, 0);
        send.waitFor();
        see("the tail of an array", longer[0], longer[1] == 7 && longer[2] == 7);
        see("nobody", of(WORLD.recv(array, 1, INT, MPI.PROC_NULL, 0)));
        ByteBuffer bigEndian = ByteBuffer.allocateDirect(8).putInt(0, 258 + rank);
        WORLD.sendRecvReplace(bigEndian, 1, INT, other, 0, other, 0);
        see("raw bytes", bigEndian.getInt(0));
        fails("bad rank", () -> WORLD.send(array, 1, INT, 3, 0));
        fails("bad tag", () -> WORLD.send(array, 1, INT, other, -7));
        fails("bad count", () -> WORLD.send(mine(), -1, INT, other, 0));
        fails("null type", () -> WORLD.send(mine(), 1, MPI.DATATYPE_NULL, other, 0));
        fails("truncation", () -> WORLD.sendRecv(mine(), 2, INT, other, 0, blank(), 1, INT, other, 0));
    }

    private static void probes() throws MPIException {
        Message message = new Message();
        see("nothing to probe", WORLD.iProbe(other, 77), message.imProbe(other, 77, WORLD), message.isNull());
        Request[] sends = {WORLD.iSend(mine(), 3, INT, other, 1), WORLD.iSend(mine(), 2, INT, other, 2)};
        Status status = WORLD.probe(MPI.ANY_SOURCE, 1);
        see("probe", of(status), status.getCount(MPI.LONG), status.getCount(MPI.BYTE), of(WORLD.iProbe(other, 1)));
        int[] array = new int[3];
        see("match", of(message.mProbe(other, 1, WORLD)), message.isNull(), of(message.mRecv(array, 3, INT)), array);
        Status found;
        do {
            found = message.imProbe(other, 2, WORLD);
        } while (found == null);
        IntBuffer in = blank();
        see("match at once", of(found), of(message.imRecv(in, 8, INT).waitStatus()), in, message.isNull());
        Request.waitAll(sends);
        message.mProbe(MPI.PROC_NULL, 0, WORLD);
        see("match nobody", message.isNoProc(), of(message.mRecv(array, 3, INT)));
        Datatype pair = Datatype.createContiguous(2, INT);
        pair.commit();
        see(
                "elements",
                status.getCount(pair),
                status.getElements(pair),
                status.getElementsX(INT).getCount());
        status.setElements(pair, 4);
        see("set elements", status.getCount(pair));
        status.setElementsX(MPI.SHORT, new Count(6));
        status.setCancelled(true);
        see("set status", status.getCount(INT), status.isCancelled());
    }

    private static void single() throws MPIException {
        IntBuffer in = blank();
        Prequest again = WORLD.recvInit(in, 8, INT, rank, 3);
        for (int round = 1; round <= 2; round++) {
            again.start();
            see("not yet " + round, again.test(), again.testStatus(), again.getStatus());
            WORLD.send(mine(), round, INT, rank, 3);
            while (again.getStatus() == null) {
                Thread.onSpinWait();
            }
            see("persistent " + round, of(again.testStatus()), in, again.test());
        }
        again.free();
        Request never = WORLD.iRecv(in, 1, INT, other, 99);
        never.cancel();
        see("cancel", never.waitStatus().isCancelled(), of(MPI.REQUEST_NULL.waitStatus()));
        WORLD.iSend(mine(), 1, INT, other, 4).free();
        see("freed send", of(WORLD.recv(in, 1, INT, other, 4)));
    }

    private static void several() throws MPIException {
        Request[] all = new Request[6];
        for (int i = 0; i < all.length; i++) {
            all[i] = WORLD.iRecv(blank(), 8, INT, rank, i);
        }
        see(
                "none done",
                Request.testAny(all),
                Request.testAnyStatus(all),
                Request.testAll(all),
                Request.testAllStatus(all),
                Request.testSome(all),
                Request.testSomeStatus(all));
        arrive(all, 3);
        see("waitAny", Request.waitAny(all));
        arrive(all, 1);
        Status status = Request.waitAnyStatus(all);
        see("waitAnyStatus", of(status), status.getIndex());
        arrive(all, 0);
        see("waitSome", Request.waitSome(all));
        arrive(all, 5);
        status = Request.waitSomeStatus(all)[0];
        see("waitSomeStatus", of(status), status.getIndex(), status.getError());
        arrive(all, 4);
        see("testAny", Request.testAny(all));
        arrive(all, 2);
        see("testAllStatus", of(Request.testAllStatus(all)[2]));
        see(
                "none active",
                Request.waitAny(all),
                Request.testAnyStatus(all).getIndex(),
                Request.waitSome(all),
                Request.testAll(all));
        Request first = WORLD.iRecv(blank(), 8, INT, other, 7);
        Request[] mixed = {first, MPI.REQUEST_NULL, WORLD.iSend(mine(), 2, INT, other, 7)};
        Request.waitAll(mixed);
        see("waitAll", first.isNull(), mixed[2].isNull());
        Request[] late = {MPI.REQUEST_NULL, WORLD.iRecv(blank(), 8, INT, other, 0)};
        WORLD.sSend(mine(), 1, INT, other, 0);
        see("waitAny for another rank", Request.waitAny(late));
    }

    private static void arrive(Request[] all, int index) throws MPIException {
        WORLD.send(mine(), index, INT, rank, index);
        while (all[index].getStatus() == null) {
            Thread.onSpinWait();
        }
    }
}
