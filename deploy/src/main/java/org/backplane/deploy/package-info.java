/**
 * Puts the files of a folder in force, as Felix FileInstall sees them come, change and go. FileInstall's own installers
 * would uninstall a bundle whose jar is being overwritten, take a byte order mark for part of a key, and write to the
 * folder.
 */
@NullMarked
package org.backplane.deploy;

import org.jspecify.annotations.NullMarked;
