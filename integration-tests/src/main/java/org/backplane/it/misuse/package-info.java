/** Random calls of the MPI, GPU and memory APIs, of which many are wrong. */
@NullMarked
package org.backplane.it.misuse;

import org.jspecify.annotations.NullMarked;
