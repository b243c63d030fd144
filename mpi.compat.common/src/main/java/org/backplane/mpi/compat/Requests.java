package org.backplane.mpi.compat;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.backplane.mpi.Request;
import org.jspecify.annotations.Nullable;

/**
 * Finds the completed ones in an array of requests, whose null and inactive entries do not count. The caller finishes
 * them.
 */
public final class Requests {
    /** As an index: no request is active. */
    public static final int NONE_ACTIVE = -1;

    /** As an index: no request has completed. */
    public static final int NONE_DONE = -2;

    private Requests() {}

    public static <R> int any(R[] requests, Function<R, Pending> state, boolean wait) {
        int found = NONE_ACTIVE;
        for (int i = 0; i < requests.length; i++) {
            Pending pending = requests[i] == null ? null : state.apply(requests[i]);
            if (pending != null && pending.isActive()) {
                if (pending.isDone()) {
                    return i;
                }
                found = NONE_DONE;
            }
        }
        if (found == NONE_ACTIVE || !wait) {
            return found;
        }

        Request[] active = Arrays.stream(requests)
                .filter(Objects::nonNull)
                .map(state)
                .map(Pending::active)
                .filter(Objects::nonNull)
                .distinct()
                .toArray(Request[]::new);
        active[0].mpi().requests(active).awaitAny();
        return any(requests, state, true);
    }

    /** The rising indices of those that have completed, or null if none is active. */
    public static <R> int @Nullable [] some(R[] requests, Function<R, Pending> state, boolean wait) {
        if (any(requests, state, wait) == NONE_ACTIVE) {
            return null;
        }
        return IntStream.range(0, requests.length)
                .filter(i -> requests[i] != null
                        && state.apply(requests[i]).isActive()
                        && state.apply(requests[i]).isDone())
                .toArray();
    }

    public static <R> boolean areDone(R[] requests, Function<R, Pending> state) {
        return Arrays.stream(requests).filter(Objects::nonNull).map(state).allMatch(Pending::isDone);
    }
}
