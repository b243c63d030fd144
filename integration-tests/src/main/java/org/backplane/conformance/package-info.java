/** Runs the cases of a conformance suite inside a job, and reports on them. It knows nothing of what they test. */
@NullMarked
package org.backplane.conformance;

import org.jspecify.annotations.NullMarked;
