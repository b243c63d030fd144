package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.expect;

import java.util.Arrays;
import java.util.Random;
import org.backplane.conformance.Case;
import org.backplane.conformance.Churn;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** Copies of arrays that the collector is moving. */
final class CollectorCases extends Topic {
    CollectorCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void copiesAreExactWhileArraysMove() {
        Stream stream = stream();
        Span<Integer> there = onDevice(ElementType.INT, 1_200_000);
        try (Churn churn = new Churn()) {
            Random random = new Random(5);
            for (int round = 0; round < 100 || churn.collections() < 10; round++) {
                int[] values = ramp(round, 1 + random.nextInt(round % 4 == 0 ? 1_200_000 : 50_000));
                int[] back = new int[values.length];
                stream.copy(Span.of(values), there);
                stream.copy(there.slice(0, back.length), Span.of(back));
                expect(Arrays.equals(back, values), back.length + " elements come back in round " + round);
            }
        }
    }
}
