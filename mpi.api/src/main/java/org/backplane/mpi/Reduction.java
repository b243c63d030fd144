package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/** An associative way to combine the ranks' elements, position by position. {@link Op} has the predefined ones. */
@ProviderType
public interface Reduction {}
