/** Programs that spawn others. */
@NullMarked
package org.backplane.it.spawn;

import org.jspecify.annotations.NullMarked;
