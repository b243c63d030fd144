/** The part that lists providers and devices. */
@NullMarked
package org.backplane.rcp.providers;

import org.jspecify.annotations.NullMarked;
