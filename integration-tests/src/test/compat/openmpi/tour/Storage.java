package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.blank;
import static tour.Everything.fails;
import static tour.Everything.ints;
import static tour.Everything.mine;
import static tour.Everything.rank;
import static tour.Transcript.see;

import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.File;
import mpi.FileView;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;

/** Parallel files. */
final class Storage {
    static void run(String folder) throws MPIException {
        String name = folder + "/data";
        fails("files: missing", () -> new File(WORLD, name, MPI.MODE_RDONLY));
        File file = new File(WORLD, name, MPI.MODE_CREATE | MPI.MODE_EXCL | MPI.MODE_RDWR, new Info());
        file.setErrhandler(file.getErrhandler());
        file.callErrhandler(MPI.ERR_IO);
        file.setInfo(new Info());
        file.preallocate(16);
        file.setSize(400);
        file.setAtomicity(true);
        see(
                "files: properties",
                file.getSize(),
                file.getAMode(),
                file.getGroup().getSize(),
                file.getInfo().isNull(),
                file.getAtomicity());
        see("files: extent", file.getTypeExtent(MPI.DOUBLE_COMPLEX));
        file.setAtomicity(false);
        own(file);
        shared(file);
        file.close();
        new File(MPI.COMM_SELF, name + rank, MPI.MODE_CREATE | MPI.MODE_WRONLY).close();
        File.delete(name + rank);
        WORLD.barrier();
        if (rank == 0) {
            File.delete(name, MPI.INFO_NULL);
        }
        WORLD.barrier();
        see("files: deleted", Files.exists(Path.of(name)), Files.exists(Path.of(name + rank)));
    }

    private static void own(File file) throws MPIException {
        Datatype alternate = Datatype.createResized(INT, 0, 12);
        alternate.commit();
        file.setView(4L * rank, INT, alternate, "native");
        FileView view = file.getView();
        see(
                "files: view",
                view.getDisp(),
                view.getEType().getSize(),
                view.getFileType().getExtent(),
                view.getDataRep(),
                file.getByteOffset(3),
                new FileView(5, INT, INT, "native").getDisp());
        IntBuffer out = ints(IntStream.range(0, 10).map(i -> 100 * rank + i).toArray());
        file.write(MPI.slice(out, 0), 1, INT);
        file.writeAll(MPI.slice(out, 1), 1, INT);
        file.iWrite(MPI.slice(out, 2), 1, INT).waitFor();
        file.iWriteAll(MPI.slice(out, 3), 1, INT).waitFor();
        file.writeAllBegin(MPI.slice(out, 4), 1, INT);
        file.writeAllEnd(MPI.slice(out, 4));
        file.writeAt(5, MPI.slice(out, 5), 1, INT);
        file.writeAtAll(6, MPI.slice(out, 6), 1, INT);
        file.iWriteAt(7, MPI.slice(out, 7), 1, INT).waitFor();
        file.iWriteAtAll(8, MPI.slice(out, 8), 1, INT).waitFor();
        file.writeAtAllBegin(9, MPI.slice(out, 9), 1, INT);
        file.writeAtAllEnd(MPI.slice(out, 9));
        see("files: write", file.getPosition(), out.clear());
        file.sync();
        file.seek(-5, MPI.SEEK_CUR);
        IntBuffer in = MPI.newIntBuffer(10);
        file.read(MPI.slice(in, 0), 1, INT);
        file.readAll(MPI.slice(in, 1), 1, INT);
        file.iRead(MPI.slice(in, 2), 1, INT).waitFor();
        file.iReadAll(MPI.slice(in, 3), 1, INT).waitFor();
        file.readAllBegin(MPI.slice(in, 4), 1, INT);
        file.readAllEnd(MPI.slice(in, 4));
        file.readAt(5, MPI.slice(in, 5), 1, INT);
        file.readAtAll(6, MPI.slice(in, 6), 1, INT);
        file.iReadAt(7, MPI.slice(in, 7), 1, INT).waitFor();
        file.iReadAtAll(8, MPI.slice(in, 8), 1, INT).waitFor();
        file.readAtAllBegin(9, MPI.slice(in, 9), 1, INT);
        file.readAtAllEnd(MPI.slice(in, 9));
        see("files: read", file.getPosition(), in.clear());
        file.sync();
        file.seek(-5, MPI.SEEK_CUR);
    }

    private static void shared(File file) throws MPIException {
        file.setView(0, INT, INT, "native", MPI.INFO_NULL);
        int[] all = new int[6];
        see("files: all ranks", file.readAt(0, all, 6, INT).getCount(INT), all);
        file.seekShared(30, MPI.SEEK_SET);
        file.writeOrdered(mine(), 1, INT);
        IntBuffer out = mine();
        file.writeOrderedBegin(out, 2, INT);
        file.writeOrderedEnd(out);
        WORLD.barrier();
        if (rank == 0) {
            file.writeShared(ints(5), 1, INT);
            file.iWriteShared(ints(6), 1, INT).waitFor();
        }
        file.sync();
        WORLD.barrier();
        see("files: shared position", file.getPositionShared());
        file.sync();
        file.seekShared(30, MPI.SEEK_SET);
        IntBuffer in = blank();
        file.readOrdered(in, 1, INT);
        file.readOrderedBegin(MPI.slice(in, 1), 2, INT);
        file.readOrderedEnd(MPI.slice(in, 1));
        WORLD.barrier();
        if (rank == 1) {
            file.readShared(MPI.slice(in, 3), 1, INT);
            file.iReadShared(MPI.slice(in, 4), 1, INT).waitFor();
        }
        see("files: shared", in.clear());
    }
}
