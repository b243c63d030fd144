/** The provider for Open MPI 4 and 5. */
@NullMarked
package org.backplane.mpi.openmpi;

import org.jspecify.annotations.NullMarked;
