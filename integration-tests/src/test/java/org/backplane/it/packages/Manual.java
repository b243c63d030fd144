package org.backplane.it.packages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.backplane.it.Checkout;

/** A page of the docs, whose commands are to be run as they are written. */
record Manual(String page) {
    private static final Pattern BLOCK = Pattern.compile("```\\w+\n(.*?)```", Pattern.DOTALL);

    /** The one block of code that has these words. */
    String block(String words) throws IOException {
        List<String> blocks = BLOCK.matcher(Files.readString(Checkout.ROOT.resolve("docs/" + page)))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(words))
                .toList();
        assertThat(blocks).as("the blocks of %s with '%s'", page, words).hasSize(1);
        return blocks.get(0);
    }
}
