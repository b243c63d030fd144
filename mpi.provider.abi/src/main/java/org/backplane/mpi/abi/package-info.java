/** The provider for the standard ABI of MPI 5. */
@NullMarked
package org.backplane.mpi.abi;

import org.jspecify.annotations.NullMarked;
