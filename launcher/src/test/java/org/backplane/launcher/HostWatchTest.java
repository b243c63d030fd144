package org.backplane.launcher;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HostWatchTest {
    private final HostWatch watch = new HostWatch(1, Optional.of(ofSeconds(60)));

    @BeforeEach
    void start() {
        watch.started();
    }

    @Test
    void theLauncherMustFollowItsRanks() {
        assertThat(watch.pass(Duration.ofHours(1))).isEmpty();
        watch.ended();
        assertThat(watch.pass(ofSeconds(60))).isEmpty();

        assertThat(watch.pass(ofSeconds(1)).orElseThrow().text()).startsWith("the ranks have ended");
    }

    @Test
    void namesTheHostsThatWereLostTogether() {
        watch.heard("1 b", "b");
        watch.heard("2 b", "b");
        watch.heard("1 done", "done");
        watch.left("1 done");
        assertThat(watch.pass(ofSeconds(1))).isEmpty();
        watch.heard("1 a", "a");
        assertThat(watch.pass(ofSeconds(59))).isEmpty();
        watch.heard("1 alive", "alive");

        assertThat(watch.pass(ofSeconds(1)).orElseThrow().text()).contains("heard from a, b for 60 seconds");
    }

    @Test
    void aSlowReaderOfTheOutputIsNoSilence() {
        watch.heard("1 a", "a");
        watch.whileDeaf(() -> assertThat(watch.pass(Duration.ofHours(1))).isEmpty());

        assertThat(watch.pass(ofSeconds(59))).isEmpty();
    }

    @Test
    void aStartMayTakeLongWhileRanksKeepComing() {
        HostWatch starting = new HostWatch(3, Optional.of(ofSeconds(60)));
        assertThat(starting.pass(ofSeconds(50))).isEmpty();
        starting.started();
        assertThat(starting.pass(ofSeconds(50))).isEmpty();

        assertThat(starting.pass(ofSeconds(11)).orElseThrow().text()).startsWith("2 of the 3 ranks have not started");
    }
}
