package org.backplane.benchmarks.loops;

import org.backplane.benchmarks.job.Loops;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;

/**
 * The loops of {@code loops.c}, for every contender in Java. Each copy of this class has one subclass, so the compiler
 * binds the abstract calls directly.
 */
abstract class JavaLoops implements Loops {
    static final int TAG = 0;

    final int peer;
    final int count;
    private final Operation operation;

    JavaLoops(Rig rig) {
        this.peer = rig.peer();
        this.count = rig.measured().count();
        this.operation = rig.measured().operation();
    }

    abstract void send() throws Throwable;

    abstract void receive() throws Throwable;

    abstract void sendReceive() throws Throwable;

    abstract void sum() throws Throwable;

    /** Starts to send one of the window's messages. */
    abstract void startSend(int slot) throws Throwable;

    abstract void startReceive(int slot) throws Throwable;

    /** Waits for the whole window. */
    abstract void awaitAll() throws Throwable;

    @Override
    public final void run(int iterations) {
        try {
            switch (operation) {
                case PING_PONG -> pingPong(iterations);
                case EXCHANGE -> exchange(iterations);
                case ALL_REDUCE -> allReduce(iterations);
                case IN_FLIGHT -> inFlight(iterations);
                default -> throw new IllegalArgumentException(operation + " is a family");
            }
        } catch (Throwable e) { // What a method handle declares.
            throw new IllegalStateException(operation + " failed", e);
        }
    }

    private void pingPong(int iterations) throws Throwable {
        for (int i = 0; i < iterations; i++) {
            if (peer == 1) {
                send();
            }
            receive();
            if (peer == 0) {
                send();
            }
        }
    }

    private void exchange(int iterations) throws Throwable {
        for (int i = 0; i < iterations; i++) {
            sendReceive();
        }
    }

    private void allReduce(int iterations) throws Throwable {
        for (int i = 0; i < iterations; i++) {
            sum();
        }
    }

    private void inFlight(int iterations) throws Throwable {
        for (int i = 0; i < iterations; i++) {
            for (int sender = 0; sender < 2; sender++) {
                for (int slot = 0; slot < Operation.WINDOW; slot++) {
                    if (sender == peer) {
                        startReceive(slot);
                    } else {
                        startSend(slot);
                    }
                }
                awaitAll();
            }
        }
    }
}
