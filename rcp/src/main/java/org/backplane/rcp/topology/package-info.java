/** The part that draws topologies. */
@NullMarked
package org.backplane.rcp.topology;

import org.jspecify.annotations.NullMarked;
