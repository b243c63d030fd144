package org.backplane.mpi.compat;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what a function has made of the last key. It is thread-safe. */
public final class Last<K, V> {
    private final Function<K, V> function;
    private volatile Map.@Nullable Entry<K, V> last;

    public Last(Function<K, V> function) {
        this.function = function;
    }

    public V get(K key) {
        Map.Entry<K, V> known = last;
        if (known == null || !known.getKey().equals(key)) {
            known = Map.entry(key, function.apply(key));
            last = known;
        }
        return known.getValue();
    }

    public boolean isEmpty() {
        return last == null;
    }

    public void clear() {
        last = null;
    }
}
