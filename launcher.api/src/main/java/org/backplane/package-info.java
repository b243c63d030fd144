/** The way in for programs that are not bundles. */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
