/** The programs that the docs quote. */
@NullMarked
package org.backplane.it.docs;

import org.jspecify.annotations.NullMarked;
