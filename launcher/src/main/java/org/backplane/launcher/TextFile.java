package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A user's file, which is UTF-8 or has a byte order mark. */
final class TextFile {
    private TextFile() {}

    static String read(Path file, CodingErrorAction malformed) throws IOException {
        try (BOMInputStream bytes = BOMInputStream.builder()
                .setPath(file)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : UTF_8;
            return charset.newDecoder()
                    .onMalformedInput(malformed)
                    .decode(ByteBuffer.wrap(bytes.readAllBytes()))
                    .toString();
        }
    }
}
