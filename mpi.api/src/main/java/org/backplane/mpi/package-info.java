/**
 * Message passing between the ranks of a parallel job. Start at {@link org.backplane.mpi.Mpi}.
 *
 * <p><b>Arguments</b> come in one order: data, then operation or peer, then tag. Data is always a
 * {@link org.backplane.memory.Span}.
 *
 * <p><b>Threads.</b> Any thread may use any object. The collective calls on one communicator must not overlap in time,
 * and one that would is refused.
 *
 * <p><b>Errors.</b> An operation that fails throws {@link org.backplane.mpi.MpiException}. Arguments are checked before
 * anything is sent, so the communicator stays usable. A check sees only its own rank's arguments: if one rank is
 * refused a collective call, the others still wait for it. Values such as groups and graphs throw
 * {@link java.lang.IllegalArgumentException}, and a null that is not allowed may give a
 * {@link java.lang.NullPointerException}.
 *
 * <p><b>On the wire</b> every call is the MPI function of the same meaning, so ranks may be written in other languages.
 * Section numbers refer to the MPI 3.1 standard.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.mpi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
