package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.blank;
import static tour.Everything.fails;
import static tour.Everything.ints;
import static tour.Everything.mine;
import static tour.Everything.other;
import static tour.Everything.rank;
import static tour.Transcript.see;

import java.nio.IntBuffer;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;

/** One-sided communication. */
final class Windows {
    static void run() throws MPIException {
        IntBuffer memory = blank();
        Win win = new Win(memory, 8, rank + 1, MPI.INFO_NULL, WORLD);
        properties(win);
        active(win, memory);
        passive(win, memory);
        win.free();
        for (int flavor : new int[] {Win.FLAVOR_PRIVATE, Win.FLAVOR_SHARED}) {
            Win own = new Win(4, 1, MPI.INFO_NULL, WORLD, blank(), flavor);
            IntBuffer in = blank();
            own.fence(0);
            own.put(mine(), 2, INT, other, 2, 2, INT);
            own.fence(0);
            own.get(in, 2, INT, rank, 2, 2, INT);
            own.fence(0);
            see("windows: flavor " + flavor, in, own.getAttr(MPI.WIN_SIZE));
            own.free();
        }
        Win dynamic = new Win(MPI.INFO_NULL, WORLD);
        dynamic.attach(memory, 8);
        dynamic.detach(memory);
        see("windows: dynamic", dynamic.getAttr(MPI.WIN_SIZE));
        dynamic.free();
    }

    private static void properties(Win win) throws MPIException {
        win.setErrhandler(MPI.ERRORS_RETURN);
        win.setErrhandler(win.getErrhandler());
        win.callErrhandler(MPI.ERR_OTHER);
        win.setName("pane");
        win.setInfo(new Info());
        int key = Win.createKeyval();
        win.setAttr(key, "value");
        see(
                "windows: properties",
                win.getName(),
                win.getInfo().isNull(),
                win.getGroup().getSize(),
                win.getAttr(key),
                win.getAttr(MPI.WIN_SIZE),
                win.getAttr(MPI.WIN_DISP_UNIT));
        win.deleteAttr(key);
        see("windows: deleted", win.getAttr(key));
        Win.freeKeyval(key);
        fails("windows: a bad lock", () -> win.lock(9, other, 0));
    }

    private static void active(Win win, IntBuffer memory) throws MPIException {
        Datatype alternate = Datatype.createVector(2, 1, 2, INT);
        alternate.commit();
        IntBuffer in = blank();
        win.fence(MPI.MODE_NOPRECEDE);
        win.put(mine(), 2, INT, other, 1, 1, alternate);
        win.fence(0);
        win.get(in, 8, INT, other, 0, 8, INT);
        win.fence(0);
        see("windows: fences", memory, in);
        Group partner = WORLD.getGroup().incl(new int[] {other});
        for (int round = 0; round < 2; round++) {
            win.post(partner, 0);
            win.start(partner, 0);
            win.accumulate(mine(), 1, INT, other, 0, 1, INT, MPI.SUM);
            win.complete();
            if (round == 0) {
                win.waitFor();
            } else {
                while (!win.test()) {
                    Thread.onSpinWait();
                }
            }
        }
        see("windows: post and start", memory);
        WORLD.barrier();
    }

    private static void passive(Win win, IntBuffer memory) throws MPIException {
        IntBuffer[] in = {ints(0), ints(0), ints(0), ints(0), ints(0)};
        win.lock(MPI.LOCK_EXCLUSIVE, other, 0);
        win.rPut(ints(5), 1, INT, other, 0, 1, INT).waitFor();
        win.flush(other);
        win.rAccumulate(ints(2), 1, INT, other, 0, 1, INT, MPI.PROD).waitFor();
        win.getAccumulate(ints(3), 1, INT, in[0], 1, INT, other, 0, 1, INT, MPI.REPLACE);
        win.flushLocal(other);
        win.unlock(other);
        WORLD.barrier();
        win.lockAll(0);
        win.fetchAndOp(ints(4), in[1], INT, other, 0, MPI.SUM);
        win.flushAll();
        win.rGetAccumulate(ints(0), 1, INT, in[2], 1, INT, other, 0, 1, INT, MPI.NO_OP)
                .waitFor();
        win.compareAndSwap(ints(40 + rank), ints(7), in[3], INT, other, 0);
        win.flushLocalAll();
        win.flushAll();
        win.rGet(in[4], 1, INT, other, 0, 1, INT).waitFor();
        WORLD.barrier();
        win.sync();
        see("windows: locks", in[0], in[1], in[2], in[3], in[4], memory);
        win.unlockAll();
    }
}
