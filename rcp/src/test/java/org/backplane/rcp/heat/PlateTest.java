package org.backplane.rcp.heat;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.backplane.examples.heat.Heat;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.junit.Ranks;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.RGB;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two bundles share no class, so this holds them to the same messages. Rank 0 plays the parent of the others. */
class PlateTest {
    @ParameterizedTest
    @CsvSource({"101, 101, 200", "601, 512, 3", "7, 7, 0"})
    @Ranks(7)
    void theLastFrameIsThePictureThatHeatWrites(int size, int edge, int steps, Communicator world, @TempDir Path folder)
            throws IOException, ReflectiveOperationException {
        boolean parent = world.rank() == 0;
        Path file = folder.resolve("heat.png");
        try (Communicator own = world.split(parent ? 0 : 1);
                Intercommunicator others = own.intercommunicator(0, world, parent ? 1 : 0, 0)) {
            if (!parent) {
                heat(own, others).run(List.of("--size=" + size, "--steps=" + steps, "--image=" + file));
                world.barrier();
                return;
            }
            Plate plate = Plate.receive(others);
            List<Plate.Frame> frames = new ArrayList<>();
            do {
                frames.add(plate.receiveFrame(others));
            } while (!frames.get(frames.size() - 1).isLast());
            world.barrier();

            assertThat(plate.axes()).containsExactly(Axis.periodic(3), Axis.periodic(2));
            assertThat(plate.edge()).isEqualTo(edge);
            assertThat(frames)
                    .map(Plate.Frame::stepsDone)
                    .startsWith(0)
                    .endsWith(steps)
                    .isSorted();
            assertThat(frames)
                    .map(frame -> -frame.hottest())
                    .doesNotHaveDuplicates()
                    .isSorted();
            assertSamples(frames.get(frames.size() - 1).image(), ImageIO.read(file.toFile()));
        }
    }

    private static void assertSamples(ImageData frame, BufferedImage picture) {
        double scale = (double) picture.getWidth() / frame.width;
        for (int y = 0; y < frame.height; y++) {
            int[] shown = new int[frame.width];
            int[] written = new int[frame.width];
            for (int x = 0; x < frame.width; x++) {
                RGB colour = frame.palette.getRGB(frame.getPixel(x, y));
                shown[x] = colour.red << 16 | colour.green << 8 | colour.blue;
                written[x] = picture.getRGB((int) ((x + 0.5) * scale), (int) ((y + 0.5) * scale)) & 0xffffff;
            }
            assertThat(shown).as("row %d", y).isEqualTo(written);
        }
    }

    /** The component, bound to a service that has this world and this parent. */
    private static Heat heat(Communicator world, Intercommunicator parent) throws ReflectiveOperationException {
        Object mpi = Proxy.newProxyInstance(
                Mpi.class.getClassLoader(),
                new Class<?>[] {Mpi.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "world" -> world;
                    case "parent" -> Optional.of(parent);
                    case "switchPoint" -> false;
                    default -> throw new UnsupportedOperationException(method.getName());
                });
        Heat heat = new Heat();
        Field reference = Heat.class.getDeclaredField("mpi");
        reference.setAccessible(true);
        reference.set(heat, mpi);
        return heat;
    }
}
