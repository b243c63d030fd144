/**
 * What runs in the two ranks. The speed of a virtual machine changes from one moment to the next, so all contenders
 * take turns in the same job, and only times from the same round are compared.
 */
@NullMarked
package org.backplane.benchmarks.job;

import org.jspecify.annotations.NullMarked;
