/** Programs that show which provider a job has got, and what that can do. */
@NullMarked
package org.backplane.it.providers;

import org.jspecify.annotations.NullMarked;
