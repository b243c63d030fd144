package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Memory that each rank opens to the others, which read and write it without that rank's help (chapter 11). They do so
 * in epochs, which are scopes that carry the verbs. A window and its epochs are thread-safe.
 *
 * <p>What a rank writes to its own span shows to the others, and what they write shows in that span, when the rank next
 * fences, begins or ends an {@link Exposure} or a lock that covers itself, calls {@link #sync()}, or closes the window.
 * It may show sooner.
 *
 * <p>On one rank, an epoch that conflicts with an open one is refused with {@link ErrorClass#EPOCH}. Those that can be
 * open together are locks of different ranks, and an exposure with one {@link #start} or with locks of other ranks.
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface AnyWindow<T> extends Configurable, AutoCloseable {
    /** This process's rank in {@link #group()}. */
    int rank();

    /** The number of ranks in {@link #group()}. */
    int size();

    /** The ranks of the communicator that made the window. */
    Group group();

    /** Begins an epoch in which every rank may reach every other. Collective. It takes all but {@code NO_CHECK}. */
    FenceEpoch<T> fence(Assertion... assertions);

    /**
     * Opens this rank's memory to some ranks, each of which must {@link #start} an epoch that covers this one.
     *
     * @param origins a part of {@link #group()}
     * @param assertions any of {@code NO_CHECK}, {@code NO_STORE} and {@code NO_PUT}
     */
    Exposure post(Group origins, Assertion... assertions);

    /**
     * Begins an epoch that covers some ranks, each of which must {@link #post} to this one. It may wait until they do.
     *
     * @param targets a part of {@link #group()}
     * @param assertions {@code NO_CHECK} or none
     */
    Epoch<T> start(Group targets, Assertion... assertions);

    /**
     * Begins an epoch that covers one rank, which takes no part in it. It may wait for those who hold that rank's lock.
     *
     * @param assertions {@code NO_CHECK} or none
     */
    LockEpoch<T> lock(int target, LockMode mode, Assertion... assertions);

    /** As {@link #lock} with {@link LockMode#SHARED}, for all ranks at once. It is not collective. */
    LockEpoch<T> lockAll(Assertion... assertions);

    /** Makes this rank's own writes show to the others, and their completed ones show here. It needs no epoch. */
    void sync();

    /** The name that error messages and debuggers show. A new window has the empty name. */
    String name();

    /** Names the window on this rank, as {@link AnyCommunicator#setName} does a communicator. */
    void setName(String name);

    /**
     * Frees the window. Collective: it waits for the other ranks, and for calls under way. Spans of memory that the
     * library allocated go stale. Closing again does nothing.
     *
     * <p>When an exception is leaving a try-with-resources block, the other ranks may never come. After 2 seconds the
     * close then goes on in the background, and adds a suppressed exception that says so. The same holds for the close
     * of an epoch that waits for other ranks; the window's next epoch begins only after it.
     *
     * @throws MpiException and leaves the window open, if this rank has an epoch open, or if a request or another
     *     window still uses memory that would be freed
     */
    @Override
    void close();
}
