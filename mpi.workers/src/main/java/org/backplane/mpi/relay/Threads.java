package org.backplane.mpi.relay;

/** Makes this bundle's threads, none of which keeps a JVM alive. */
final class Threads {
    private Threads() {}

    static Thread daemon(String job, Runnable work) {
        Thread thread = new Thread(work, "backplane-workers-" + job);
        thread.setDaemon(true);
        return thread;
    }

    static Thread start(String job, Runnable work) {
        Thread thread = daemon(job, work);
        thread.start();
        return thread;
    }
}
