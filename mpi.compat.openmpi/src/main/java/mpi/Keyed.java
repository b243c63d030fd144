package mpi;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.backplane.mpi.ObjectCodec;
import org.backplane.mpi.compat.Binding;
import org.jspecify.annotations.Nullable;

/** The attributes of one handle. Each is kept serialised, so it is a copy of the value as it was when it was set. */
final class Keyed {
    /** The predefined keys lie below the first that is made. */
    private static final AtomicInteger NEXT = new AtomicInteger(MPI.WIN_DISP_UNIT + 1);

    private static final Set<Integer> KEYS = ConcurrentHashMap.newKeySet();

    private final Map<Integer, byte[]> values = new ConcurrentHashMap<>();

    static int createKey() {
        int key = NEXT.getAndIncrement();
        KEYS.add(key);
        return key;
    }

    static void freeKey(int key) throws MPIException {
        KEYS.remove(checked(key, MPI.COMM_WORLD.handler));
    }

    void set(int key, @Nullable Object value, Errhandler handler) throws MPIException {
        values.put(checked(key, handler), handler.call(() -> codec().encode(new Object[] {value})));
    }

    @Nullable
    Object get(int key, Errhandler handler) throws MPIException {
        byte[] bytes = values.get(checked(key, handler));
        return bytes == null
                ? null
                : handler.call(() -> codec().decode(bytes, 0, bytes.length, Binding.anything(Object[].class)))[0];
    }

    void delete(int key, Errhandler handler) throws MPIException {
        values.remove(checked(key, handler));
    }

    void copyTo(Keyed other) {
        other.values.putAll(values);
    }

    private static int checked(int key, Errhandler handler) throws MPIException {
        if (!KEYS.contains(key)) {
            throw handler.raise(MPI.ERR_KEYVAL, "there is no key " + key + "; use one from createKeyval");
        }
        return key;
    }

    private static ObjectCodec codec() {
        return MPI.BINDING.mpi().self().objects();
    }
}
