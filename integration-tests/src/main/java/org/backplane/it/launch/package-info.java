/** Programs that show how ranks are started and how they end. */
@NullMarked
package org.backplane.it.launch;

import org.jspecify.annotations.NullMarked;
