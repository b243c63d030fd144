/** What the tuned cases leave out: first calls, odd spans in a JVM that has used everything, growth, and workers. */
@NullMarked
package org.backplane.benchmarks.wide;

import org.jspecify.annotations.NullMarked;
