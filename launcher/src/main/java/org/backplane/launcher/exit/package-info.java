/** What the bundles of embedded ranks call in place of {@code System.exit}. */
@NullMarked
package org.backplane.launcher.exit;

import org.jspecify.annotations.NullMarked;
