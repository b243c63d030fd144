package mpi;

import java.lang.reflect.Array;

/** Values whose index has their own type, which MPI's C interface and so the service have only for ints. */
final class Pairs {
    private Pairs() {}

    /** Keeps each pair whose value is further in a direction, 1 or -1, and of two equal values the lower index. */
    static void keep(int direction, Object in, int from, Object inOut, int to, int count, Datatype type) {
        if (type.Size() != 2 || type.Extent() != 2) {
            throw new MPIException("MAXLOC and MINLOC need a type of pairs, such as MPI.INT2");
        }
        for (int at = 0; at < 2 * count; at += 2) {
            int order = direction * compare(in, from + at, inOut, to + at);
            if (order > 0 || (order == 0 && compare(in, from + at + 1, inOut, to + at + 1) < 0)) {
                System.arraycopy(in, from + at, inOut, to + at, 2);
            }
        }
    }

    private static int compare(Object one, int i, Object other, int j) {
        return one instanceof long[] longs
                ? Long.compare(longs[i], Array.getLong(other, j))
                : Double.compare(Array.getDouble(one, i), Array.getDouble(other, j));
    }
}
