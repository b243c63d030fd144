/**
 * MPI among the threads of one JVM. Start at {@link org.backplane.mpi.local.EmbeddedJob}.
 *
 * <p>A message goes through the {@code Ring} of its receiver, whose {@code Mailbox} matches it. Any thread may do that
 * work, so a transfer never waits for a rank to call MPI. The ranks of a collective call hold a {@code Meeting}, check
 * that they agree, and copy straight from one span to another. Every wait is a {@code Condition}, which the
 * {@code DeadlockWatch} can read.
 */
@NullMarked
package org.backplane.mpi.local;

import org.jspecify.annotations.NullMarked;
