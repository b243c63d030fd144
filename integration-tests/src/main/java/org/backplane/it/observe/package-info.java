/** Programs to be watched: by a profile, by Flight Recorder and by {@code backplane status}. */
@NullMarked
package org.backplane.it.observe;

import org.jspecify.annotations.NullMarked;
