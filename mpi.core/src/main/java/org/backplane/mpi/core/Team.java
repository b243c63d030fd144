package org.backplane.mpi.core;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.spi.RunningJob;

/** The ranks of the world, as they confer about a switch. */
record Team(Communicator world) implements RunningJob {
    @Override
    public int rank() {
        return world.rank();
    }

    @Override
    public int size() {
        return world.size();
    }

    @Override
    public List<String> allGather(String own) {
        byte[] bytes = own.getBytes(StandardCharsets.UTF_8);
        int[] lengths = new int[size()];
        world.allGather(Span.of(new int[] {bytes.length}), Span.of(lengths));
        Blocks blocks = Blocks.of(lengths);
        byte[] all = new byte[Math.toIntExact(blocks.extent())];
        world.allGather(Span.of(bytes), Span.of(all), blocks);
        return IntStream.range(0, size())
                .mapToObj(rank -> new String(all, (int) blocks.offset(rank), lengths[rank], StandardCharsets.UTF_8))
                .toList();
    }
}
