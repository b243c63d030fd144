package org.backplane.benchmarks.job;

/** The functions of {@code loops.c}. */
public interface Baseline {
    void pingPong(long out, long in, int count, int peer, int iterations);

    void exchange(long out, long in, int count, int peer, int iterations);

    void allReduce(long out, long in, int count, int iterations);

    void inFlight(long out, long in, int count, int peer, int iterations);

    void barrier();

    int isReady();

    long world();

    long doubleType();

    long sum();

    long noStatus();

    long noStatuses();

    int requestBytes();
}
