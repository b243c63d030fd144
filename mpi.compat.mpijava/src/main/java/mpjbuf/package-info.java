/** MPJ Express's buffers, which programs pack and send as {@code MPI.PACKED}. */
@Export
@NullMarked
@Version("1.2.0")
package mpjbuf;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
