/**
 * The {@code backplane} command. It runs outside the framework, and shares the API packages with the bundles.
 *
 * <p>{@link org.backplane.launcher.Job} is the process that the user started; it has the vendor's launcher start a
 * {@link org.backplane.launcher.RankProcess} for each {@link org.backplane.launcher.Rank}.
 */
@NullMarked
package org.backplane.launcher;

import org.jspecify.annotations.NullMarked;
