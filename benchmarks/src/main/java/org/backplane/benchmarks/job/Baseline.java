package org.backplane.benchmarks.job;

/** The functions of {@code loops.c} and {@code families.c}. */
public interface Baseline {
    void pingPong(long out, long in, int count, int peer, int iterations);

    void exchange(long out, long in, int count, int peer, int iterations);

    void allReduce(long out, long in, int count, int iterations);

    void inFlight(long out, long in, int count, int peer, int iterations);

    long prepareFamily(int operation, long out, long in, int count, int unit, int peer);

    void runFamily(long family, int operation, int iterations);

    void closeFamily(long family);

    void barrier();

    int isReady();

    long world();

    long doubleType();

    long sum();

    long noStatus();

    long noStatuses();

    int requestBytes();
}
