package com.example.pi;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.backplane.mpi.Communicator;
import org.backplane.mpi.junit.Ranks;
import org.junit.jupiter.api.Test;

class PiTest {
    @Test
    @Ranks({1, 2, 7})
    void everyRankGetsPi(Communicator world) {
        assertEquals(Math.PI, Pi.integrate(world, 1000), 1e-6);
    }
}
