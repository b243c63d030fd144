/** What an application gives to Backplane's e4 parts. */
@Export
@NullMarked
@Version("1.0.0")
package org.backplane.rcp;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
