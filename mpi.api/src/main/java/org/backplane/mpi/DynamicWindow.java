package org.backplane.mpi;

import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A window to which each rank attaches memory as it likes. The verbs take spans of any type, and their index is an
 * address: what {@link #attach} has given the target, plus some bytes. One access stays within one attached span.
 *
 * <p>An epoch's first access to a rank, and its first to a span that was attached since, waits for a list of that
 * rank's attachments.
 */
@ProviderType
public interface DynamicWindow extends AnyWindow<Object> {
    /**
     * Opens a span to the other ranks, and keeps it alive. It is not collective, and may be called within epochs.
     *
     * @param memory a writable slice of an allocation or a direct buffer, that overlaps nothing that is attached
     * @return the address of its first element, to be sent to the other ranks
     */
    long attach(Span<?> memory);

    /**
     * Takes back the span that was attached at an address. It never waits for an epoch: one that is open and has
     * reached this rank already may still use the span, which stays alive until a later call finds no such epoch.
     */
    void detach(long address);
}
