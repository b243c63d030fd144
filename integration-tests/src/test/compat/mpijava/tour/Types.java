package tour;

import static mpi.MPI.INT;
import static tour.Everything.blank;
import static tour.Everything.mine;
import static tour.Everything.other;
import static tour.Everything.rank;
import static tour.Everything.world;
import static tour.Transcript.attempt;
import static tour.Transcript.see;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.Maxloc;
import mpi.Minloc;
import mpi.Op;
import mpi.Request;
import mpi.Status;

/** Datatypes, packing and the predefined reductions. */
@SuppressWarnings({"deprecation", "removal"})
final class Types {
    static void run() throws Exception {
        for (Field field : MPI.class.getFields()) {
            if (field.get(null) instanceof Datatype type && type != MPI.NULL) {
                see(field.getName(), bounds(type), type.getType(), type.baseType, type.getByteSize());
            }
        }
        move("Contiguous", Datatype.Contiguous(3, INT));
        move("Vector", Datatype.Vector(2, 1, 2, INT));
        move("Hvector", Datatype.Hvector(1, 1, 3, MPI.INT2));
        move("Indexed", Datatype.Indexed(new int[] {1, 1}, new int[] {0, 2}, INT));
        move("Hindexed", Datatype.Hindexed(new int[] {1, 1}, new int[] {0, 2}, INT));
        move("Struct", Datatype.Struct(new int[] {1, 1}, new int[] {0, 2}, new Datatype[] {INT, INT}));
        see("markers", bounds(Datatype.Struct(new int[] {1, 2, 1}, new int[] {0, 1, 7}, new Datatype[] {
            MPI.LB, INT, MPI.UB
        })));
        operations();
    }

    private static int[] bounds(Datatype type) {
        return new int[] {type.Size(), type.Extent(), type.Lb(), type.Ub()};
    }

    private static void move(String name, Datatype type) {
        type.Commit();
        int[] flat = blank();
        int[] spread = blank();
        attempt(name, () -> {
            Request there = world.Isend(mine(), 1, 2, type, other, 20);
            Status status = world.Recv(flat, 0, 8, INT, other, 20);
            Request back = world.Isend(flat, 0, status.Get_count(INT), INT, other, 21);
            world.Recv(spread, 2, 2, type, other, 21);
            Request.Waitall(new Request[] {there, back});
            return new int[][] {flat, spread};
        });
        see(name + " bounds", bounds(type));
        type.free();
        type.finalize();
    }

    private static void operations() {
        List<Object> results = new ArrayList<>();
        for (Op op : List.of(MPI.MAX, MPI.MIN, MPI.SUM, MPI.PROD, MPI.BAND, MPI.BOR, MPI.BXOR)) {
            int[] value = {0};
            world.Allreduce(new int[] {new int[] {3, 6, 10}[rank]}, 0, value, 0, 1, INT, op);
            results.add(value[0]);
        }
        for (Op op : List.of(MPI.LAND, MPI.LOR, MPI.LXOR)) {
            boolean[] value = {false};
            world.Allreduce(new boolean[] {rank == 0}, 0, value, 0, 1, MPI.BOOLEAN, op);
            results.add(value[0]);
        }
        double[] greatest = new double[4];
        world.Allreduce(new double[] {rank, rank, 5, rank}, 0, greatest, 0, 2, MPI.DOUBLE2, MPI.MAXLOC);
        long[] least = new long[2];
        world.Allreduce(new long[] {Long.MAX_VALUE - rank, rank}, 0, least, 0, 1, MPI.LONG2, MPI.MINLOC);
        int[] pair = {4, 1};
        new Maxloc().Call(new int[] {5, 2}, 0, pair, 0, 1, MPI.INT2);
        new Minloc().Call(new int[] {5, 0}, 0, pair, 0, 1, MPI.INT2);
        see("operations", results, greatest, least, pair);
        int[] same = {rank + 1};
        world.Allreduce(same, 0, same, 0, 1, INT, MPI.SUM);
        see("one array for both sides", same);
    }
}
