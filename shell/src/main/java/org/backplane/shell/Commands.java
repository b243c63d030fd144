package org.backplane.shell;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.Descriptor;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.diagnosis.Holding;
import org.backplane.diagnosis.Inventory;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceInfo;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.MpiCandidate;
import org.backplane.mpi.spi.MpiProvider;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The commands that neither initialise MPI nor open a device. Gogo cannot call the methods of an immutable list. */
@Component(
        service = Commands.class,
        property = {
            CommandProcessor.COMMAND_SCOPE + "=backplane",
            CommandProcessor.COMMAND_FUNCTION + "=providers",
            CommandProcessor.COMMAND_FUNCTION + "=devices",
            CommandProcessor.COMMAND_FUNCTION + "=handles",
            CommandProcessor.COMMAND_FUNCTION + "=prefer"
        })
public final class Commands {
    private static final String KEY = "provider";
    private static final String NO_PREFERENCE = "none";

    private final Services services;
    private final ConfigurationAdmin admin;

    @Activate
    public Commands(BundleContext context, @Reference ConfigurationAdmin admin) {
        this.services = new Services(context);
        this.admin = admin;
    }

    @Descriptor("list each provider with its library, or with why it is unavailable")
    public List<Diagnosis> providers() {
        return services.of(Diagnosis.class)
                .sorted(Comparator.comparing(Diagnosis::kind).thenComparing(Diagnosis::provider))
                .collect(toList());
    }

    @Descriptor("list the GPUs, the best provider's first")
    public List<DeviceInfo> devices() {
        return services.of(Device.class).map(Device::info).collect(toList());
    }

    @Descriptor("list what each bundle has open")
    public List<Holding> handles() {
        return services.of(Inventory.class)
                .flatMap(inventory -> inventory.holdings().stream())
                .sorted(Comparator.comparing(Holding::bundle).thenComparing(Holding::handle))
                .collect(toList());
    }

    @Descriptor("show the preferred MPI provider")
    public String prefer() throws IOException {
        return Optional.ofNullable(configuration().getProperties())
                .map(values -> values.get(KEY))
                .map(Object::toString)
                .orElse(NO_PREFERENCE);
    }

    @Descriptor("set the MPI provider that takes over at the next switch point")
    public String prefer(@Descriptor("NAME, NAME:PREFIX, or none") String provider) throws IOException {
        Configuration configuration = configuration();
        Map<String, Object> values = new HashMap<>();
        Optional.ofNullable(configuration.getProperties())
                .map(FrameworkUtil::asMap)
                .ifPresent(values::putAll);
        if (provider.equals(NO_PREFERENCE)) {
            values.remove(KEY);
        } else {
            requireInstalled(provider.split(":", 2)[0]);
            values.put(KEY, provider);
        }
        configuration.update(FrameworkUtil.asDictionary(values));
        return prefer();
    }

    private void requireInstalled(String name) {
        List<String> known = Stream.of(MpiCandidate.class, MpiProvider.class)
                .flatMap(services::references)
                .map(reference -> String.valueOf(reference.getProperty(Mpi.PROVIDER)))
                .distinct()
                .sorted()
                .toList();
        if (!known.contains(name)) {
            // Gogo would take an IllegalArgumentException for a call with the wrong types.
            throw new IllegalStateException(
                    "there is no MPI provider '" + name + "'; give one of: " + String.join(", ", known));
        }
    }

    private Configuration configuration() throws IOException {
        return admin.getConfiguration(Mpi.CONFIGURATION, "?");
    }
}
