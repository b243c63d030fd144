package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** How a command has ended, and what it has written. */
public record Outcome(int status, String out, String err) {
    /** Asserts status 0 and an empty standard error. */
    public Outcome assertSuccess() {
        assertStatus(0);
        assertThat(err).as("standard error").isEmpty();
        return this;
    }

    /** Asserts the status, and shows all output if it is another. */
    public Outcome assertStatus(int expected) {
        assertThat(status).as("%s", this).isEqualTo(expected);
        return this;
    }

    /** Asserts that standard error is one message of Backplane's, which has each of these parts once. */
    public Outcome assertOneMessage(int expectedStatus, String... parts) {
        assertStatus(expectedStatus);
        assertThat(err)
                .startsWith("backplane: ")
                .containsOnlyOnce("backplane: ")
                .doesNotContain("-----");
        for (String part : parts) {
            assertThat(err).containsOnlyOnce(part);
        }
        return this;
    }

    /** The lines of standard output. */
    public List<String> lines() {
        return out.lines().toList();
    }

    @Override
    public String toString() {
        return "status " + status + "\n--- standard output\n" + out + "--- standard error\n" + err;
    }
}
