package org.backplane.mpi;

import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A window in which each rank has a fixed run of elements, which the verbs find by index.
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface Window<T> extends AnyWindow<T> {
    /** This rank's elements. */
    Span<T> span();

    /** The number of elements that a rank has. */
    long count(int rank);
}
