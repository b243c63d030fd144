/**
 * Parallel jobs for an application that no launcher has started, such as a desktop tool or a server. Start at
 * {@link org.backplane.mpi.workers.Workers}.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.mpi.workers;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
