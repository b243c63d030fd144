package org.backplane.it.examples;

import static org.assertj.core.api.Assertions.assertThat;

import org.backplane.it.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ShortExamplesIT {
    @Test
    void couplingHalvesTheGapEachDayBetweenGroupsOfUnequalSize() {
        assertThat(Job.of("coupling").ranks(3).run().assertSuccess().lines())
                .containsExactly(
                        "day 1: ocean 10.00, air 30.00",
                        "day 2: ocean 12.00, air 22.00",
                        "day 3: ocean 13.00, air 18.00",
                        "day 4: ocean 13.50, air 16.00",
                        "day 5: ocean 13.75, air 15.00");
    }

    @Test
    void couplingRefusesOneRank() {
        assertThat(Job.of("coupling").ranks(1).run().assertStatus(2).err()).contains("-n 2 or more");
    }

    @Test
    void graphFindsTheDepthOfEachRankInATree() {
        assertThat(Job.of("graph").ranks(4).run().assertSuccess().lines())
                .containsExactly(
                        "rank 0: distance 0, neighbours [1, 2]",
                        "rank 1: distance 1, neighbours [0, 3]",
                        "rank 2: distance 1, neighbours [0]",
                        "rank 3: distance 2, neighbours [1]");
    }
}
