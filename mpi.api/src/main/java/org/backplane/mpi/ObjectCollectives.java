package org.backplane.mpi;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Adds the collective calls on objects, within one group. Each is several calls of MPI, so all ranks are Backplane's.
 *
 * <p>If a rank cannot encode its object, or one is longer than the lowest limit of the receivers, every rank throws and
 * nothing moves. An object that a rank cannot decode is thrown there alone, after the others have all that they need.
 */
@ProviderType
public interface ObjectCollectives extends ObjectMessages {
    /** As {@link #broadcast(Object, Expected, int)}, with {@link Expected#of}. */
    default <T> T broadcast(@Nullable T value, Class<T> type, int root) {
        return broadcast(value, Expected.of(type), root);
    }

    /** Returns the root's value: itself on the root, and a copy elsewhere. The other ranks' are ignored. */
    <T> T broadcast(@Nullable T value, Expected<T> expected, int root);

    /** As {@link #gather(Object, Expected, int)}, with {@link Expected#of}. */
    default <T> List<T> gather(T value, Class<T> type, int root) {
        return gather(value, Expected.of(type), root);
    }

    /** Returns copies of all ranks' values in rank order on the root, and an empty list elsewhere. */
    <T> List<T> gather(T value, Expected<T> expected, int root);

    /** As {@link #scatter(List, Expected, int)}, with {@link Expected#of}. */
    default <T> T scatter(@Nullable List<? extends T> values, Class<T> type, int root) {
        return scatter(values, Expected.of(type), root);
    }

    /** Returns a copy of this rank's element of the root's list, which has one for each. Other lists are ignored. */
    <T> T scatter(@Nullable List<? extends T> values, Expected<T> expected, int root);

    /** As {@link #allGather(Object, Expected)}, with {@link Expected#of}. */
    default <T> List<T> allGather(T value, Class<T> type) {
        return allGather(value, Expected.of(type));
    }

    /** Returns copies of all ranks' values, in rank order. */
    <T> List<T> allGather(T value, Expected<T> expected);
}
