/** Programs that change their MPI provider while they run. */
@NullMarked
package org.backplane.it.switching;

import org.jspecify.annotations.NullMarked;
