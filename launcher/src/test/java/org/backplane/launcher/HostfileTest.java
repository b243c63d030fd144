package org.backplane.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostfileTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "ISO-8859-1"})
    void theLauncherGetsPlainLines(String charset, @TempDir Path folder) throws IOException {
        String text = "# Zürich\r\n node1\tslots = 2 # fast\rme@node-2.example:4 \n";
        Path file = Files.writeString(folder.resolve("hosts"), text, Charset.forName(charset));

        assertThat(Files.readAllLines(Hostfile.plainCopy(file, folder)))
                .containsExactly("", "node1 slots=2", "me@node-2.example:4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"node1,node2", "node1 node2", "node1 4", "node[1-4]", "-v"})
    void aLineThatIsNotOneHostIsNamed(String line, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("hosts"), "node0\n" + line);

        assertThatThrownBy(() -> Hostfile.plainCopy(file, folder))
                .hasMessageStartingWith("line 2 of the hostfile")
                .hasMessageContaining(line);
    }
}
