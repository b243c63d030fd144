/**
 * Implements {@code Workers}. An MPI library takes every connected process down with the one that fails, so the caller
 * stays outside MPI. Its job has one more rank, the {@code Relay}, which makes the caller's calls for it.
 *
 * <p>In the caller, the classes named {@code Remote...} are a provider whose every call crosses a {@code Connection}.
 * The lambda expressions that they pass run in the relay.
 */
@NullMarked
package org.backplane.mpi.relay;

import org.jspecify.annotations.NullMarked;
