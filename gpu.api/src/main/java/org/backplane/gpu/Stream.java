package org.backplane.gpu;

import org.osgi.annotation.versioning.ProviderType;

/**
 * A queue of work for one device. Calls return before their work has run, so a kernel's failure is thrown by a later
 * call. Copying, launching what is bound, and replaying allocate nothing.
 */
@ProviderType
public interface Stream extends Commands, AutoCloseable {
    /** Enqueues all the steps of a sequence. */
    void replay(Sequence sequence);

    /** Makes an event that happens when the work enqueued so far has finished. */
    Event mark();

    /** Holds later work back until an event of this device has happened. The caller does not wait. */
    void after(Event event);

    /** Waits for the work enqueued so far. */
    void await();

    /** Waits for the work enqueued so far, and frees the stream. Closing again does nothing. */
    @Override
    void close();
}
