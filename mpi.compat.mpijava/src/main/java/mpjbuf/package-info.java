/** As much of MPJ Express's buffers as {@code Comm.Pack} and {@code Comm.Unpack} need. */
@Export
@NullMarked
@Version("1.2.0")
package mpjbuf;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
