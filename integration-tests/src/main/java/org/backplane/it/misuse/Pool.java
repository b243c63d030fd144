package org.backplane.it.misuse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The handles that calls have returned, open or not, and which handle has made each. */
final class Pool {
    private static final int RECENT = 2;

    private final Random random;
    private final List<Object> all = new ArrayList<>();
    private final Map<Class<?>, List<Object>> byType = new HashMap<>();
    private final IdentityHashMap<Object, Object> makers = new IdentityHashMap<>();

    Pool(Random random) {
        this.random = random;
    }

    <T> T add(T result, Object maker) {
        if (result instanceof Optional<?> optional) {
            optional.ifPresent(value -> add(value, maker));
        } else if (result instanceof Collection<?> values) {
            values.forEach(value -> add(value, maker));
        } else if (makers.putIfAbsent(result, maker) == null) {
            all.add(result);
            for (Class<?> type : Api.TYPES) {
                if (type.isInstance(result)) {
                    byType.computeIfAbsent(type, key -> new ArrayList<>()).add(result);
                }
            }
        }
        return result;
    }

    /** Favours the latest, which are the most likely to be open. */
    @Nullable
    Object pick(Class<?> type) {
        List<Object> found = byType.get(type);
        if (found == null) {
            return null;
        }
        int among = random.nextBoolean() ? Math.min(RECENT, found.size()) : found.size();
        return found.get(found.size() - 1 - random.nextInt(among));
    }

    /** The handle itself if it has the type, else the nearest of its makers that has. */
    <T> Optional<T> origin(@Nullable Object handle, Class<T> type) {
        Object current = handle;
        while (current != null && !type.isInstance(current)) {
            Object maker = makers.get(current);
            current = maker == current ? null : maker;
        }
        return Optional.ofNullable(type.cast(current));
    }

    <T> List<T> newestFirst(Class<T> type) {
        List<T> found = new ArrayList<>();
        for (int i = all.size() - 1; i >= 0; i--) {
            if (type.isInstance(all.get(i))) {
                found.add(type.cast(all.get(i)));
            }
        }
        return found;
    }
}
