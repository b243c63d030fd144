/** Programs under which bundles and configurations change. */
@NullMarked
package org.backplane.it.operate;

import org.jspecify.annotations.NullMarked;
