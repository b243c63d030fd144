/** Programs for the tests of embedded ranks. */
@NullMarked
package org.backplane.it.embedded;

import org.jspecify.annotations.NullMarked;
