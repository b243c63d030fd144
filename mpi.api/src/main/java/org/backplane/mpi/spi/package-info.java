/**
 * What an MPI provider implements. Start at {@link org.backplane.mpi.spi.MpiProvider}.
 *
 * <p>The core bundle makes the calls, itself or through the relay of a job of workers. It has checked every argument,
 * keeps each span's memory alive for as long as the provider may use it, and never uses an object after releasing it. A
 * provider reports an error by throwing {@link org.backplane.mpi.spi.Failure}. Special ranks and tags are the constants
 * of {@link org.backplane.mpi.Mpi}.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.mpi.spi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
