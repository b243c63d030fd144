/**
 * Implements the GPU API over any provider.
 *
 * <p>A {@code Site} is one device, and a {@code Session} is its use from one reset to the next. Whatever is made in a
 * session counts its users and holds the session, so closing anything at any moment is safe: the last user frees it.
 */
@NullMarked
package org.backplane.gpu.core;

import org.jspecify.annotations.NullMarked;
