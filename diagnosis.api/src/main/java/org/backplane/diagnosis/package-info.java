/** What each provider found when it looked for its library, and what each bundle has open. */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.diagnosis;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
