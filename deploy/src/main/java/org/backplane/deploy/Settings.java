package org.backplane.deploy;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationListener;
import org.osgi.service.cm.ManagedService;
import org.osgi.service.metatype.AttributeDefinition;
import org.osgi.service.metatype.MetaTypeService;
import org.osgi.service.metatype.ObjectClassDefinition;

/** The configurations from the folder: {@code PID.cfg}, or {@code FACTORY~NAME.cfg}, as Java properties in UTF-8. */
final class Settings {
    static final String SUFFIX = ".cfg";

    private static final String ANY_BUNDLE = "?";
    private static final String MARKER = "org.backplane.deploy.marker";

    private final BundleContext context;
    private final ConfigurationAdmin admin;
    private final MetaTypeService types;
    private final Map<Path, Configuration> made = new HashMap<>();

    Settings(BundleContext context, ConfigurationAdmin admin, MetaTypeService types) {
        this.context = context;
        this.admin = admin;
        this.types = types;
    }

    synchronized void put(Path file) throws Refusal, IOException {
        String name = file.getFileName().toString();
        String[] pid = name.substring(0, name.length() - SUFFIX.length()).split("~", 2);
        Map<String, String> values = read(file);
        Optional<ObjectClassDefinition> description = description(pid[0]);
        if (description.isPresent()) {
            values = checked(values, description.get());
        }
        Configuration configuration = pid.length == 1
                ? admin.getConfiguration(pid[0], ANY_BUNDLE)
                : admin.getFactoryConfiguration(pid[0], pid[1], ANY_BUNDLE);
        configuration.updateIfDifferent(FrameworkUtil.asDictionary(values));
        made.put(file, configuration);
    }

    synchronized void remove(Path file) throws IOException {
        Configuration configuration = made.remove(file);
        if (configuration != null) {
            configuration.delete();
        }
    }

    /** Configuration Admin has one queue for listeners and one for managed services. This sends a marker down both. */
    void awaitDelivery() {
        Semaphore arrivals = new Semaphore(0);
        ConfigurationListener listener =
                event -> arrivals.release(event.getPid().equals(MARKER) ? 1 : 0);
        ManagedService target = values -> arrivals.release(values == null ? 0 : 1);
        try {
            Configuration marker = admin.getConfiguration(MARKER, ANY_BUNDLE);
            List<ServiceRegistration<?>> registrations = List.of(
                    context.registerService(ConfigurationListener.class, listener, null),
                    context.registerService(
                            ManagedService.class,
                            target,
                            FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_PID, MARKER))));
            marker.update(FrameworkUtil.asDictionary(Map.of()));
            arrivals.acquireUninterruptibly(2);
            registrations.forEach(ServiceRegistration::unregister);
            marker.delete();
        } catch (IOException e) {
            throw new IllegalStateException("Configuration Admin cannot write to the framework's storage", e);
        }
    }

    private static Map<String, String> read(Path file) throws Refusal, IOException {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
        } catch (CharacterCodingException e) {
            throw new Refusal("is not in UTF-8. Save it in that encoding.");
        } catch (IllegalArgumentException e) {
            throw new Refusal("has a backslash and a 'u' without four digits. Write a backslash twice.");
        }
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        properties.forEach(
                (key, value) -> values.put((String) key, ((String) value).replaceAll("^[\\h\\s]+|[\\h\\s]+$", "")));
        return values;
    }

    private Optional<ObjectClassDefinition> description(String pid) {
        return Arrays.stream(context.getBundles())
                .map(types::getMetaTypeInformation)
                .filter(Objects::nonNull)
                .filter(about -> names(about.getPids(), pid) || names(about.getFactoryPids(), pid))
                .map(about -> about.getObjectClassDefinition(pid, null))
                .findFirst();
    }

    private static boolean names(String[] pids, String pid) {
        return Arrays.asList(Objects.requireNonNullElse(pids, new String[0])).contains(pid);
    }

    /** Refuses what a Metatype description does not allow, and spells the keys as it does. */
    private static Map<String, String> checked(Map<String, String> values, ObjectClassDefinition description)
            throws Refusal {
        List<AttributeDefinition> known = List.of(Objects.requireNonNullElse(
                description.getAttributeDefinitions(ObjectClassDefinition.ALL), new AttributeDefinition[0]));
        Map<String, String> checked = new HashMap<>();
        for (Map.Entry<String, String> given : values.entrySet()) {
            AttributeDefinition attribute = known.stream()
                    .filter(each -> each.getID().equalsIgnoreCase(given.getKey()))
                    .findFirst()
                    .orElseThrow(() -> new Refusal("has the unknown key '" + given.getKey()
                            + "'. Write KEY = VALUE, with: "
                            + known.stream().map(AttributeDefinition::getID).collect(Collectors.joining(", "))));
            String fault = Objects.requireNonNullElse(attribute.validate(given.getValue()), "");
            if (!fault.isEmpty() && !given.getValue().isEmpty()) {
                throw new Refusal(
                        "has the wrong value '" + given.getValue() + "' for " + attribute.getID() + ": " + fault);
            }
            checked.put(attribute.getID(), given.getValue());
        }
        return checked;
    }
}
