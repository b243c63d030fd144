/** Runs a JUnit 5 test method on several embedded ranks. Start at {@link org.backplane.mpi.junit.Ranks}. */
@NullMarked
package org.backplane.mpi.junit;

import org.jspecify.annotations.NullMarked;
