package org.backplane.launcher;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.backplane.mpi.Program;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import org.osgi.service.component.runtime.dto.UnsatisfiedReferenceDTO;

/** Finds a {@link Program} service, or explains why its component is not there. */
record Programs(Container container) {
    Program named(String name) {
        List<ServiceReference<Program>> matches = container.references(Program.class).stream()
                .filter(reference -> name.equals(reference.getProperty(Program.NAME)))
                .toList();
        if (matches.size() > 1) {
            throw Problem.wrongCall("more than one program is named '" + name + "', in "
                    + matches.stream()
                            .map(each -> each.getBundle().getSymbolicName())
                            .collect(joining(" and "))
                    + ". Rename one.");
        }
        return matches.stream().findFirst().flatMap(container::service).orElseThrow(() -> whyNot(name));
    }

    /** Refuses to go on if one of these bundles has a component that threw when it was activated. */
    void checkActivated(List<Bundle> bundles) {
        if (!bundles.isEmpty()) {
            String faults = faults(components(bundles.toArray(Bundle[]::new)), true);
            if (!faults.isEmpty()) {
                throw Problem.cannotRun(faults);
            }
        }
    }

    private Problem whyNot(String name) {
        List<ComponentDescriptionDTO> all = components();
        Set<Long> owners = all.stream()
                .filter(component -> name.equals(component.properties.get(Program.NAME)))
                .map(component -> component.bundle.id)
                .collect(toSet());
        if (owners.isEmpty()) {
            String known = Stream.concat(
                            all.stream().map(component -> component.properties.get(Program.NAME)),
                            container.references(Program.class).stream().map(each -> each.getProperty(Program.NAME)))
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .distinct()
                    .sorted()
                    .collect(joining(", "));
            return Problem.wrongCall(
                    "there is no program '" + name + "'. Add its bundle with --bundle, or run one of: " + known);
        }
        // What the program lacks may be another component, so the faults of its whole bundle are shown.
        String faults = faults(
                all.stream().filter(each -> owners.contains(each.bundle.id)).toList(), false);
        return Problem.cannotRun("the program '" + name + "' cannot run.\n"
                + (faults.isEmpty()
                        ? "Its component must be enabled, need no configuration, and provide the service Program."
                        : faults));
    }

    private String faults(List<ComponentDescriptionDTO> components, boolean failuresOnly) {
        StringJoiner faults = new StringJoiner("\n");
        for (ComponentDescriptionDTO component : components) {
            for (ComponentConfigurationDTO state : runtime().getComponentConfigurationDTOs(component)) {
                if (state.failure != null) {
                    faults.add("The component " + component.name + " failed to activate: " + state.failure.strip());
                } else if (!failuresOnly) {
                    for (UnsatisfiedReferenceDTO missing : state.unsatisfiedReferences) {
                        faults.add(describe(component, missing));
                    }
                }
            }
        }
        return faults.toString();
    }

    private static String describe(ComponentDescriptionDTO component, UnsatisfiedReferenceDTO missing) {
        String type = Arrays.stream(component.references)
                .filter(reference -> reference.name.equals(missing.name))
                .map(reference -> reference.interfaceName)
                .collect(joining());
        return "The reference '" + missing.name + "' of the component " + component.name + " needs a service " + type
                + (missing.target == null ? "" : " that matches " + missing.target) + ", and there is none.";
    }

    private List<ComponentDescriptionDTO> components(Bundle... bundles) {
        return List.copyOf(runtime().getComponentDescriptionDTOs(bundles));
    }

    private ServiceComponentRuntime runtime() {
        return container
                .service(container.references(ServiceComponentRuntime.class).get(0))
                .orElseThrow();
    }
}
