/**
 * The suite that every GPU provider passes. It uses the GPU API alone, and calls no MPI.
 *
 * <p>Only the cases whose names start with {@code kernel} depend on what a kernel computes, so a double of a driver can
 * run all the others.
 */
@NullMarked
package org.backplane.conformance.gpu;

import org.jspecify.annotations.NullMarked;
