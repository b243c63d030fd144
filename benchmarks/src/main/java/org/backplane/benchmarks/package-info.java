/** The driver behind {@code benchmarks/run}: starts one job for each configuration, and reports against the targets. */
@NullMarked
package org.backplane.benchmarks;

import org.jspecify.annotations.NullMarked;
