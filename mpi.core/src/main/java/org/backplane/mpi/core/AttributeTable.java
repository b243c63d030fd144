package org.backplane.mpi.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.backplane.mpi.Attribute;
import org.backplane.mpi.Attributes;

/** The attributes of one holder. The user's functions run outside its monitor, and may call MPI. */
final class AttributeTable implements Attributes {
    /** The newest comes last. */
    private final Map<Attribute<?>, Entry<?>> entries = new LinkedHashMap<>(0);

    private boolean closed;

    @Override
    @SuppressWarnings("unchecked") // An entry is kept under its own key.
    public synchronized <V> Optional<V> get(Attribute<V> key) {
        return Optional.ofNullable((Entry<V>) entries.get(Objects.requireNonNull(key, "key")))
                .map(Entry::value);
    }

    @Override
    public <V> void set(Attribute<V> key, V value) {
        Entry<V> entry = new Entry<>(Objects.requireNonNull(key, "key"), Objects.requireNonNull(value, "value"));
        Entry<?> former;
        synchronized (this) {
            if (closed) {
                throw new IllegalStateException(
                        "cannot set the attribute " + key + ", since its holder is closed; set it before");
            }
            former = entries.remove(key);
            entries.put(key, entry);
        }
        if (former != null && former.value != value) {
            former.close();
        }
    }

    @Override
    public boolean remove(Attribute<?> key) {
        Entry<?> former;
        synchronized (this) {
            former = entries.remove(Objects.requireNonNull(key, "key"));
        }
        if (former != null) {
            former.close();
        }
        return former != null;
    }

    /** Gives a duplicate the values that are to be copied. */
    void copyTo(AttributeTable other) {
        for (Entry<?> entry : snapshot()) {
            entry.copyTo(other);
        }
    }

    /** Gives another table the values as they are. */
    void handTo(AttributeTable other) {
        snapshot().forEach(entry -> entry.setIn(other));
    }

    /** Closes every value and then the holder, whichever of them throws. The first exception is thrown at the end. */
    void closeBefore(Runnable closeHolder) {
        RuntimeException first = null;
        List<Runnable> steps = new ArrayList<>(List.of(closeHolder));
        snapshot().forEach(entry -> steps.add(() -> remove(entry.key)));
        Collections.reverse(steps);
        for (Runnable step : steps) {
            try {
                step.run();
            } catch (RuntimeException thrown) {
                if (first == null) {
                    first = thrown;
                } else if (thrown != first) {
                    first.addSuppressed(thrown);
                }
            }
        }
        if (first != null) {
            throw first;
        }
    }

    /** Forgets the values without running their actions, and takes no more. */
    synchronized void discard() {
        closed = true;
        entries.clear();
    }

    private synchronized List<Entry<?>> snapshot() {
        return List.copyOf(entries.values());
    }

    private record Entry<V>(Attribute<V> key, V value) {
        void close() {
            key.close(value);
        }

        void setIn(AttributeTable other) {
            other.set(key, value);
        }

        void copyTo(AttributeTable other) {
            key.copy(value).ifPresent(copy -> other.set(key, copy));
        }
    }
}
