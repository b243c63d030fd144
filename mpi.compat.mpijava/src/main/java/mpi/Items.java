package mpi;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.compat.Part;
import org.backplane.mpi.compat.Refusal;
import org.backplane.mpi.compat.Type;
import org.jspecify.annotations.Nullable;

/**
 * One side of a call: items in an array, from an offset in elements. Each peer has the same count, or a block of its
 * own.
 */
final class Items {
    private final Object buf;
    private final int offset;
    private final int count;
    private final int @Nullable [] counts;
    private final int @Nullable [] displs;
    private final boolean varies;
    private final @Nullable Datatype type;

    Items(Object buf, int offset, int count, @Nullable Datatype type) {
        this.buf = buf;
        this.offset = offset;
        this.count = count;
        this.counts = null;
        this.displs = null;
        this.varies = false;
        this.type = type;
    }

    Items(Object buf, int offset, int @Nullable [] counts, int @Nullable [] displs, @Nullable Datatype type) {
        this.buf = buf;
        this.offset = offset;
        this.count = 0;
        this.counts = counts;
        this.displs = displs;
        this.varies = true;
        this.type = type;
    }

    boolean isObjects() {
        return type != null && type.isObjects();
    }

    Part part() {
        long start = type == null ? 0 : type.bytes(offset);
        Type layout = type == null ? null : type.type();
        return varies ? Part.varying(buf, start, counts, displs, layout) : Part.even(buf, start, count, layout);
    }

    /** The objects that a peer has. */
    Object[] take(int peer) {
        Object[] array = array();
        return Arrays.stream(places(peer)).mapToObj(place -> array[place]).toArray();
    }

    void put(int peer, Object[] objects) {
        int[] places = places(peer);
        if (objects.length > places.length) {
            throw new MPIException(objects.length + " objects have arrived, and there is room for " + places.length);
        }

        Object[] array = array();
        for (int i = 0; i < objects.length; i++) {
            array[places[i]] = objects[i];
        }
    }

    /** A new array of the same class, with some objects laid out from its start. */
    Object[] spread(Object[] objects) {
        int end = Arrays.stream(places(0)).max().orElse(offset) + 1 - offset;
        Object[] array = (Object[])
                Array.newInstance(array().getClass().getComponentType(), Math.max(end, count * type().Extent()));
        new Items(array, 0, count, type).put(0, objects);
        return array;
    }

    /** The indices of a peer's objects, which all lie in the array. */
    int[] places(int peer) {
        int[] places = varies
                ? type().places(
                                offset + Objects.requireNonNull(displs)[peer] * type().Extent(),
                                Objects.requireNonNull(counts)[peer])
                : type().places(offset + peer * count * type().Extent(), count);
        for (int place : places) {
            Objects.checkIndex(place, array().length);
        }
        return places;
    }

    private Datatype type() {
        return Refusal.ifNull(type, ErrorClass.TYPE, "datatype");
    }

    private Object[] array() {
        if (buf instanceof Object[] array) {
            return array;
        }
        throw new MPIException("MPI.OBJECT needs an array of objects as its buffer");
    }
}
