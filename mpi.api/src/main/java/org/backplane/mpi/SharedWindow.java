package org.backplane.mpi;

import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A window whose memory all its ranks can read and write directly. For a write to show on another rank, the writer
 * calls {@link #sync()} before the two synchronise, as in a barrier, and the reader after; or both fence.
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface SharedWindow<T> extends Window<T> {
    /** The elements of any rank. */
    Span<T> span(int rank);
}
