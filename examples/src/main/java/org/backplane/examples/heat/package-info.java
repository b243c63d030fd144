/**
 * Heat spreading over a square plate whose opposite edges are joined. Start reading at
 * {@link org.backplane.examples.heat.Heat}.
 */
@NullMarked
package org.backplane.examples.heat;

import org.jspecify.annotations.NullMarked;
