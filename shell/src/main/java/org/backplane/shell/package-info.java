/** Gogo commands in the scope {@code backplane}. Each returns data, which {@code Printer} turns into text. */
@NullMarked
package org.backplane.shell;

import org.jspecify.annotations.NullMarked;
