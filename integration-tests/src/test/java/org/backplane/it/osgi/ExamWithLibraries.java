package org.backplane.it.osgi;

import org.backplane.it.Installation;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.model.InitializationError;
import org.opentest4j.TestAbortedException;
import org.ops4j.pax.exam.junit.PaxExam;

/** Skips a class if an MPI is missing. Pax Exam would report a test that skips itself in the container as passed. */
public final class ExamWithLibraries extends PaxExam {
    /** The system property that tells the tests where the standard ABI is. */
    static final String STANDARD_ABI = "backplane.abi";

    public ExamWithLibraries(Class<?> tests) throws InitializationError {
        super(tests);
    }

    @Override
    public void run(RunNotifier notifier) {
        try {
            Installation.OPEN_MPI_4.launcher();
            Installation.MPICH_4.launcher();
            System.setProperty(STANDARD_ABI, Installation.STANDARD_ABI.prefix().toString());
        } catch (TestAbortedException missing) {
            notifier.fireTestAssumptionFailed(new Failure(getDescription(), missing));
            return;
        }
        super.run(notifier);
    }
}
