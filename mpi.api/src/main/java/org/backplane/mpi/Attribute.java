package org.backplane.mpi;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The key to a value that is kept with communicators or windows (section 6.7). Keys are immutable, need no closing, and
 * are compared by identity, so a library's private key is safe from its users.
 *
 * @param <V> the class of the value
 */
public final class Attribute<V> {
    private final String name;
    private final Function<? super V, Optional<V>> copy;
    private final Consumer<? super V> close;

    private Attribute(String name, Function<? super V, Optional<V>> copy, Consumer<? super V> close) {
        this.name = Objects.requireNonNull(name, "name");
        this.copy = Objects.requireNonNull(copy, "copy");
        this.close = Objects.requireNonNull(close, "close");
    }

    /** A new key whose values are neither copied nor closed. The name is only for messages. */
    public static <V> Attribute<V> named(String name) {
        return new Attribute<>(name, value -> Optional.empty(), value -> {});
    }

    /**
     * A new key like this one, whose value a communicator's duplicate gets through a function, unless that gives none.
     * If the function throws, so does the call that duplicates.
     */
    public Attribute<V> onDuplicate(Function<? super V, Optional<V>> function) {
        return new Attribute<>(name, function, close);
    }

    /**
     * A new key like this one, with an action for each value that is replaced or removed, or whose holder its user
     * closes. In the last case the holder still works, and its newest value comes first.
     */
    public Attribute<V> onClose(Consumer<? super V> action) {
        return new Attribute<>(name, copy, action);
    }

    /** Applies the function of {@link #onDuplicate}. */
    public Optional<V> copy(V value) {
        return copy.apply(value);
    }

    /** Runs the action of {@link #onClose}. */
    public void close(V value) {
        close.accept(value);
    }

    @Override
    public String toString() {
        return name;
    }
}
