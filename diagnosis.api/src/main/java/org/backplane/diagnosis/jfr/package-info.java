/** The events. A loader of their own defines these classes, and no other package may name them. */
@NullMarked
package org.backplane.diagnosis.jfr;

import org.jspecify.annotations.NullMarked;
