package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.spi.GpuProvider;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleException;

/** Starts the GPU bundles, which a framework does without until it needs them: their drivers are slow to load. */
record Gpus(Container container) {
    private static final String PROVIDER_JAR = "gpu\\.provider\\.(\\w+)\\.jar";

    /** Starts the provider that {@code --gpu} names, if it names one, and refuses to go on without its devices. */
    void startChosen() throws IOException {
        if (chosen() != null) {
            start();
            if (container.references(Gpu.class).isEmpty()) {
                throw Problem.cannotRun(whyNone());
            }
        }
    }

    /** Starts the chosen provider, or all if none is chosen. */
    void start() throws IOException {
        for (Path jar : Home.gpuBundles()) {
            if (chosen() == null
                    || providerIn(jar).map(name -> name.equals(chosen())).orElse(true)) {
                try {
                    container.install(jar).start();
                } catch (BundleException e) {
                    throw Problem.cannotRun("this installation is damaged: " + e.getMessage());
                }
            }
        }
    }

    static List<String> providerNames() throws IOException {
        return Home.gpuBundles().stream()
                .flatMap(jar -> providerIn(jar).stream())
                .toList();
    }

    List<Diagnosis.Unavailable> unavailable() {
        return new Providers(container)
                .diagnoses().stream()
                        .filter(each -> each.kind().equals("gpu") && each instanceof Diagnosis.Unavailable)
                        .map(Diagnosis.Unavailable.class::cast)
                        .toList();
    }

    String whyNone() {
        return "no GPU is available.\n"
                + unavailable().stream().map(Diagnosis::describe).collect(Collectors.joining("\n"));
    }

    private @Nullable String chosen() {
        return container.context().getProperty(GpuProvider.PREFERRED);
    }

    private static Optional<String> providerIn(Path jar) {
        String file = jar.getFileName().toString();
        return file.matches(PROVIDER_JAR) ? Optional.of(file.replaceFirst(PROVIDER_JAR, "$1")) : Optional.empty();
    }
}
