package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * An associative way to combine the ranks' elements, position by position: an {@link Op} or a {@link UserReduction}.
 */
@ProviderType
public interface Reduction {}
