/** The job that measures one device through Backplane, C and another Java binding. */
@NullMarked
package org.backplane.benchmarks.gpu;

import org.jspecify.annotations.NullMarked;
