package org.backplane.launcher;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonSerializer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.Gpu;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code backplane devices}. */
@Command(name = "devices", description = "Describes each GPU, and says why a provider has none.")
final class DevicesCommand implements Callable<Integer> {
    @Option(names = "--short", description = "One line for each device.")
    boolean brief;

    @Option(names = "--json", description = "Print JSON, with every fact.")
    boolean json;

    @Mixin
    Selection selection = new Selection();

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Scratch scratch = Scratch.create();
                Container container = new Container(scratch.folder(), selection.properties())) {
            Gpus gpus = new Gpus(container);
            gpus.start();
            List<Device> devices = container.references(Gpu.class).stream()
                    .flatMap(reference -> container.service(reference).stream())
                    .flatMap(gpu -> gpu.devices().stream())
                    .toList();
            if (json) {
                System.out.println(json(devices, gpus.unavailable()));
            } else {
                devices.forEach(device -> System.out.println(brief ? device.shortReport() : device.longReport()));
                gpus.unavailable()
                        .forEach(absent -> System.out.println(absent.provider() + " is unavailable: "
                                + absent.problem().lines().findFirst().orElse("")));
            }
        }
        return 0;
    }

    private static String json(List<Device> devices, List<Diagnosis.Unavailable> unavailable) {
        JsonSerializer<Optional<?>> valueOrNull = (fact, type, context) -> context.serialize(fact.orElse(null));
        return new GsonBuilder()
                .setPrettyPrinting()
                .disableHtmlEscaping()
                .serializeNulls()
                .registerTypeAdapter(Optional.class, valueOrNull)
                .create()
                .toJson(new Listing(devices.stream().map(Device::info).toList(), unavailable));
    }

    record Listing(List<DeviceInfo> devices, List<Diagnosis.Unavailable> unavailable) {}
}
