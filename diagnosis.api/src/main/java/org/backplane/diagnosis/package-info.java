/**
 * What each provider found when it looked for its library, what each bundle has open, which calls are made, and what a
 * provider needs in order to go.
 */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.diagnosis;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
