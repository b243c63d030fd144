package org.backplane.mpi.core;

/** Makes the core's threads, which keep neither the JVM nor a user's bundle alive. */
final class Daemons {
    private Daemons() {}

    static Thread named(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        return thread;
    }
}
