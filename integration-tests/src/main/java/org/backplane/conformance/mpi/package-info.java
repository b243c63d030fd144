/**
 * The cases that every MPI provider passes, written against the API alone.
 *
 * <p>Run them with {@code backplane run -n 3 --bundle JAR mpi-conformance [PREFIX | -PREFIX]...}, where JAR is this
 * bundle and the prefixes select and leave out cases by name.
 */
@NullMarked
package org.backplane.conformance.mpi;

import org.jspecify.annotations.NullMarked;
