/**
 * The Java API of Open MPI 4.1, on Backplane's {@code Mpi} service. Each method is the MPI function of the same name,
 * so comments say only what that leaves open. Section numbers refer to the MPI 3.1 standard.
 */
@Export
@NullMarked
@org.osgi.annotation.versioning.Version("4.1.0")
package mpi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
