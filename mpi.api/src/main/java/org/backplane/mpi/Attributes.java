package org.backplane.mpi;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** The values of one communicator or window. They are thread-safe, stay in Java, and go when their holder is closed. */
@ProviderType
public interface Attributes {
    <V> Optional<V> get(Attribute<V> key);

    /**
     * Keeps a value, and closes any other that the key had.
     *
     * @throws IllegalStateException if the holder is closed
     */
    <V> void set(Attribute<V> key, V value);

    /** Closes and forgets the key's value, and returns whether it had one. */
    boolean remove(Attribute<?> key);
}
