/** Short programs that each show one part of the MPI API. Run one with {@code backplane run -n 4 NAME}. */
@NullMarked
package org.backplane.examples;

import org.jspecify.annotations.NullMarked;
