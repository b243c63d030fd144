package org.backplane.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class SuiteTest {
    private final Suite suite = new Suite(new SampleCases());

    @Test
    void selectsByPrefixAndLeavesOutAfterAMinusSign() {
        assertThat(suite.select(List.of())).containsExactly("sample.receive", "sample.send", "sample.sendReceive");
        assertThat(suite.select(List.of("sample.s"))).containsExactly("sample.send", "sample.sendReceive");
        assertThat(suite.select(List.of("-sample.s"))).containsExactly("sample.receive");
    }

    @Test
    void aWholeNameSelectsOneCase() {
        assertThat(suite.select(List.of("sample.send"))).containsExactly("sample.send");
    }

    @Test
    void refusesAPrefixThatMatchesNothing() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> suite.select(List.of("-smaple")))
                .withMessageContainingAll("'smaple'", "sample.send");
    }

    private static final class SampleCases {
        @Case
        void send() {}

        @Case
        void sendReceive() {}

        @Case
        void receive() {}

        void helper() {}
    }
}
