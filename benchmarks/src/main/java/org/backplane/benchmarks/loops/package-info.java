/**
 * The code that is timed. Each contender gets a copy of this package in a class loader of its own, so that no call site
 * is shared and the compiler treats each as it would a program that used nothing else.
 *
 * <p>Contenders that the Maven build cannot compile are in {@code src/peers}.
 */
@NullMarked
package org.backplane.benchmarks.loops;

import org.jspecify.annotations.NullMarked;
