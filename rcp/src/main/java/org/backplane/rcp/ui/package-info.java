/** What the parts share. */
@NullMarked
package org.backplane.rcp.ui;

import org.jspecify.annotations.NullMarked;
