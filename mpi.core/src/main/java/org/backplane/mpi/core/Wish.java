package org.backplane.mpi.core;

import org.jspecify.annotations.Nullable;

/**
 * What this rank prefers, as of one version of the {@link Roster}.
 *
 * @param text {@code NAME[:FOLDER]}
 * @param problem why there is no target, if there is none
 */
record Wish(long version, String text, @Nullable Engagement target, String problem) {
    static final Wish UNKNOWN = new Wish(-1, "", null, "");
}
