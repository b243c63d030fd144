/** Calls C through JNA direct mapping. */
@NullMarked
package org.backplane.ffi.jna;

import org.jspecify.annotations.NullMarked;
