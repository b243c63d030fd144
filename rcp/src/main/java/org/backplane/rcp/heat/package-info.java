/** The sample: a part that runs {@code heat} on workers, and shows the plate as it cools. */
@NullMarked
package org.backplane.rcp.heat;

import org.jspecify.annotations.NullMarked;
