package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the launcher's standard error, picks out the frames of each {@link Relay}, and passes on the rest. */
final class RemoteRanks extends OutputStream {
    private static final Pattern FRAME = Pattern.compile(Relay.MARK + "(\\d+ (\\S+)) ([" + Relay.PART + Relay.LAST_PART
            + Relay.BEAT + Relay.GONE + "])([A-Za-z0-9+/=]*)\n");

    private final Consumer<byte[]> rest;
    private final Supplier<Line> lines;
    private final HostWatch watch;
    private final Map<String, Sender> senders = new HashMap<>();

    /** Text, or from a mark on what may be a frame. */
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

    private boolean marked;

    RemoteRanks(Consumer<byte[]> rest, Supplier<Line> lines, HostWatch watch) {
        this.rest = rest;
        this.lines = lines;
        this.watch = watch;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        for (int at = offset; at < offset + length; at++) {
            if (bytes[at] == Relay.MARK) {
                release();
                marked = true;
            }
            pending.write(bytes[at]);
            if (marked && (bytes[at] == '\n' || pending.size() > Relay.LONGEST_FRAME)) {
                release();
            }
        }
        if (!marked) {
            release();
        }
    }

    @Override
    public void close() {
        release();
    }

    private void release() {
        if (pending.size() > 0 && !(marked && isTaken(pending.toString(UTF_8)))) {
            rest.accept(pending.toByteArray());
        }
        pending.reset();
        marked = false;
    }

    private boolean isTaken(String text) {
        Matcher frame = FRAME.matcher(text);
        if (!frame.matches()) {
            return false;
        }
        String process = frame.group(1);
        Sender sender = senders.computeIfAbsent(process, key -> new Sender(lines.get(), new ByteArrayOutputStream()));
        char type = frame.group(3).charAt(0);
        if (type == Relay.GONE) {
            senders.remove(process);
            watch.left(process);
            sender.line().closed();
            return true;
        }
        watch.heard(process, frame.group(2));
        return sender.take(frame.group(4), type == Relay.LAST_PART);
    }

    /** One rank's connection, by whichever way. */
    interface Line {
        void received(Message message);

        void closed();
    }

    private record Sender(Line line, ByteArrayOutputStream parts) {
        boolean take(String part, boolean last) {
            try {
                parts.writeBytes(Base64.getDecoder().decode(part));
                if (last) {
                    byte[] whole = parts.toByteArray();
                    parts.reset();
                    line.received(Message.read(new DataInputStream(new ByteArrayInputStream(whole))));
                }
                return true;
            } catch (IOException | IllegalArgumentException damaged) {
                return false;
            }
        }
    }
}
