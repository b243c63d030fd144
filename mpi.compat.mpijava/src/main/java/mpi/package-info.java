/**
 * The mpiJava 1.2 API as MPJ Express has it, on Backplane's {@code Mpi} service. Each method is the MPI function of the
 * same name, so comments say only what that leaves open.
 */
@Export
@NullMarked
@Version("1.2.0")
package mpi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
