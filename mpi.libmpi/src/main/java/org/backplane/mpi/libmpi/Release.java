package org.backplane.mpi.libmpi;

import org.osgi.framework.Version;

/**
 * What a library says that it is.
 *
 * @param product the name that people know, such as {@code Intel MPI}; a family may have several products
 */
public record Release(String product, Version version) {
    @Override
    public String toString() {
        return product + " " + version;
    }
}
