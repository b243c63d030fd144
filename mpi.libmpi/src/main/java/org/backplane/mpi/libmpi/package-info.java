/**
 * Implements an MPI provider on a C library. A vendor's bundle describes its family of libraries as a
 * {@link org.backplane.mpi.libmpi.Vendor}, and hands that to {@link org.backplane.mpi.libmpi.ProviderServices}.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.mpi.libmpi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
