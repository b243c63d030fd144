package org.backplane.gpu;

import org.osgi.annotation.versioning.ProviderType;

/** A kernel with its grid and arguments, made by {@link Kernel#bind}. It is immutable, and needs no closing. */
@ProviderType
public interface Launch {
    Kernel kernel();

    Grid grid();
}
