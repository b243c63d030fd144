/** The provider for MPICH 4 and 5 and Intel MPI. */
@NullMarked
package org.backplane.mpi.mpich;

import org.jspecify.annotations.NullMarked;
