/**
 * Implements the MPI API on any provider. Every argument is checked here, and every lifetime is kept here, so that
 * providers need do neither.
 *
 * <p>A {@code Session} is one provider's use by this rank, and a {@code Consumer} one bundle's view of it. The
 * communicators that users hold are built up one topic a class, from {@code AbstractCommunicator}; each calls through a
 * {@code Link}, which guards the provider's communicator.
 */
@NullMarked
package org.backplane.mpi.core;

import org.jspecify.annotations.NullMarked;
