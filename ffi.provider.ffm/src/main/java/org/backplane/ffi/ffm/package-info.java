/** Calls C through {@code java.lang.foreign}. */
@NullMarked
package org.backplane.ffi.ffm;

import org.jspecify.annotations.NullMarked;
