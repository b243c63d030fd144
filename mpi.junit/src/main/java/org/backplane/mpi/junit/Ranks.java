package org.backplane.mpi.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test method, or every test method of a class, on each rank of a new embedded job. A parameter of type
 * {@link Mpi} gets the rank's service, and one of type {@link Communicator} its world.
 *
 * <p>The ranks are threads that share the test instance and all static fields. Set-up and tear-down methods run once,
 * outside the job. The test fails with the first rank that throws, or with a report if the ranks deadlock.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE, ElementType.ANNOTATION_TYPE})
@ExtendWith(RanksExtension.class)
public @interface Ranks {
    /** The number of ranks. With several numbers, the method runs in a job of each size in turn. */
    int[] value();
}
