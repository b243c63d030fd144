package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteRanksTest implements RemoteRanks.Line {
    private final List<String> events = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 4096})
    void framesAreTakenOutHoweverTheStreamIsCut(int piece) {
        byte[] one = Message.failed(1, "from a").encode().array();
        byte[] other = Message.failed(1, "from b").encode().array();
        String damaged = "\0367 c .AAAA\n\036 no frame\n\036cut";
        byte[] stream = ("\rnative" + frame("7 a +", Arrays.copyOf(one, 10)) + frame("7 b .", other) + " text"
                        + "\0367 a ~\n" + frame("7 a .", Arrays.copyOfRange(one, 10, one.length)) + "\0367 a !\n"
                        + damaged)
                .getBytes(UTF_8);
        ByteArrayOutputStream rest = new ByteArrayOutputStream();

        try (RemoteRanks ranks = new RemoteRanks(rest::writeBytes, () -> this, new HostWatch(2, Optional.empty()))) {
            for (int at = 0; at < stream.length; at += piece) {
                ranks.write(stream, at, Math.min(piece, stream.length - at));
            }
        }

        assertThat(events).containsExactly("from b", "from a", "closed");
        assertThat(rest.toString(UTF_8)).isEqualTo("\rnative text" + damaged);
    }

    @Override
    public void received(Message message) {
        events.add(new String(message.bytes(), UTF_8));
    }

    @Override
    public void closed() {
        events.add("closed");
    }

    private static String frame(String header, byte[] part) {
        return Relay.MARK + header + Base64.getEncoder().encodeToString(part) + "\n";
    }
}
