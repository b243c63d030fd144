/** An application that starts workers, and what it has them do. */
@NullMarked
package org.backplane.it.workers;

import org.jspecify.annotations.NullMarked;
