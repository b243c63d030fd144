package mpi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.compat.Refusal;
import org.jspecify.annotations.Nullable;

/** Hints, in the order in which they were set. */
public final class Info implements Freeable, Cloneable {
    private @Nullable Map<String, String> entries;

    public Info() throws MPIException {
        this(Map.of());
    }

    Info(@Nullable Map<String, String> entries) {
        this.entries = entries == null ? null : Collections.synchronizedMap(new LinkedHashMap<>(entries));
    }

    public void set(String key, String value) throws MPIException {
        valid().put(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
    }

    public @Nullable String get(String key) throws MPIException {
        return valid().get(key);
    }

    public void delete(String key) throws MPIException {
        if (valid().remove(key) == null) {
            throw MPI.COMM_WORLD.handler.raise(MPI.ERR_INFO_NOKEY, "the info has no key '" + key + "'");
        }
    }

    public int size() throws MPIException {
        return valid().size();
    }

    public String getKey(int index) throws MPIException {
        List<String> keys = new ArrayList<>(valid().keySet());
        return MPI.call(() -> keys.get(index));
    }

    @Override
    public Info clone() {
        return new Info(entries);
    }

    public Info dup() throws MPIException {
        return new Info(valid());
    }

    @Override
    public void free() throws MPIException {
        valid();
        entries = null;
    }

    public boolean isNull() {
        return entries == null;
    }

    static Map<String, String> hints(@Nullable Info info) {
        return info == null || info.isNull() ? Map.of() : Map.copyOf(info.entries());
    }

    Map<String, String> entries() {
        return Refusal.ifNull(entries, ErrorClass.ARGUMENT, "info");
    }

    private Map<String, String> valid() throws MPIException {
        if (entries == null) {
            throw MPI.COMM_WORLD.handler.raise(MPI.ERR_INFO, "the info is null or has been freed; use a valid one");
        }
        return entries;
    }
}
