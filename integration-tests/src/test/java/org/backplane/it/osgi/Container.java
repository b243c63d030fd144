package org.backplane.it.osgi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ops4j.pax.exam.CoreOptions.bundle;
import static org.ops4j.pax.exam.CoreOptions.junitBundles;
import static org.ops4j.pax.exam.CoreOptions.systemPackage;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.options.UrlProvisionOption;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.FrameworkWiring;

/** A framework with the MPI stack in it, as a singleton job, and what tests do to it from inside. */
final class Container {
    private static final String CLIENT = "org.backplane.it.osgi.client.Client";
    private static final String BINDER_CLASS = "org.backplane.it.osgi.client.Binder";

    private static final String MANIFEST = """
            Manifest-Version: 1.0
            Bundle-ManifestVersion: 2
            Bundle-SymbolicName: %s
            Import-Package: org.backplane.memory,org.backplane.mpi
            Service-Component: client.xml
            """;

    private static final String COMPONENT = """
            <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.4.0" name="%1$s" immediate="true">
              <implementation class="%2$s"/>
              <property name="client" value="%1$s"/>
              <service><provide interface="java.util.function.Supplier"/></service>
              <reference name="mpi" field="mpi" interface="org.backplane.mpi.Mpi" target="%3$s"/>
              <reference name="allocator" field="allocator" interface="org.backplane.memory.Allocator"/>
            </scr:component>
            """;

    private static final String BINDER = """
            <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.4.0" name="%1$s-%2$s" immediate="true">
              <implementation class="%3$s"/>
              <service><provide interface="java.util.function.Supplier"/></service>
              <reference name="mpi" interface="org.backplane.mpi.Mpi" target="(mpi.provider=*)"
                  bind="bind" unbind="unbind" policy="%1$s" policy-option="%2$s"/>
            </scr:component>
            """;

    private final BundleContext context;

    Container(BundleContext context) {
        this.context = context;
    }

    /** The options that provision the stack on one FFI provider, from the jars that the build has copied. */
    static Option[] on(String ffi) {
        Stream<String> providers = Stream.of("jna", "ffi.provider." + ffi, "mpi.provider.openmpi");
        return stack(providers.skip(ffi.equals("jna") ? 0 : 1).map(Container::jar));
    }

    /** The same with the GPU stack, and with providers that tests start for themselves. */
    static Option[] withEveryProvider() {
        Stream<Option> providers = Stream.of(
                        "ffi.provider.jna",
                        "ffi.provider.ffm",
                        "mpi.provider.openmpi",
                        "mpi.provider.mpich",
                        "mpi.provider.abi",
                        "mpi.provider.local",
                        "gpu.provider.opencl")
                .filter(name -> !name.endsWith("ffm") || Runtime.version().feature() >= 22)
                .map(name -> jar(name).noStart());
        return stack(Stream.concat(Stream.of("jna", "gpu.api", "gpu.core").map(Container::jar), providers));
    }

    private static Option[] stack(Stream<Option> more) {
        Stream<Option> shared = Stream.of(
                        "org.osgi.util.function",
                        "org.osgi.util.promise",
                        "org.osgi.service.component",
                        "org.apache.felix.scr",
                        "asm",
                        "diagnosis.api",
                        "ffi.api",
                        "memory.api",
                        "mpi.api",
                        "ffi.core",
                        "memory.host",
                        "mpi.core",
                        "mpi.libmpi")
                .map(Container::jar);
        return Stream.of(shared, more, Stream.of(junitBundles(), systemPackage("org.assertj.core.api")))
                .flatMap(options -> options)
                .toArray(Option[]::new);
    }

    private static UrlProvisionOption jar(String name) {
        return bundle(Path.of("target/bundles", name + ".jar").toUri().toString());
    }

    /** Backplane's bundles and JNA's. */
    List<Bundle> stack() {
        return Arrays.stream(context.getBundles())
                .filter(bundle ->
                        String.valueOf(bundle.getSymbolicName()).matches("org\\.backplane\\..*|com\\.sun\\.jna"))
                .toList();
    }

    Bundle module(String name) {
        return stack().stream()
                .filter(bundle -> bundle.getSymbolicName().equals("org.backplane." + name))
                .findFirst()
                .orElseThrow();
    }

    /** Starts a bundle whose component binds to an MPI service that matches a filter. */
    Bundle startClient(String name, String filter) throws IOException, BundleException {
        return start(name, CLIENT, COMPONENT.formatted(name, CLIENT, filter));
    }

    /** Starts a bundle whose component records how a reference of this kind is bound. */
    Bundle startBinder(String policy, String option) throws IOException, BundleException {
        return start(policy + "-" + option, BINDER_CLASS, BINDER.formatted(policy, option, BINDER_CLASS));
    }

    /** Starts a bundle that binds nothing, for a test to get services in its name. */
    Bundle startIdle(String name) throws IOException, BundleException {
        return startClient(name, "(mpi.provider=none)");
    }

    private Bundle start(String name, String type, String component) throws IOException, BundleException {
        String classFile = type.replace('.', '/') + ".class";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Manifest manifest =
                new Manifest(new ByteArrayInputStream(MANIFEST.formatted(name).getBytes(StandardCharsets.UTF_8)));
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest);
                InputStream code = context.getBundle().getEntry(classFile).openStream()) {
            jar.putNextEntry(new JarEntry(classFile));
            code.transferTo(jar);
            jar.putNextEntry(new JarEntry("client.xml"));
            jar.write(component.getBytes(StandardCharsets.UTF_8));
        }
        Bundle bundle = context.installBundle(name, new ByteArrayInputStream(bytes.toByteArray()));
        bundle.start();
        return bundle;
    }

    /** Has a client open a communicator, and gives the function that echoes through it; empty if it is not bound. */
    Optional<IntUnaryOperator> open(String client) throws InvalidSyntaxException {
        ServiceReference<?>[] found = context.getServiceReferences(Supplier.class.getName(), "(client=" + client + ")");
        if (found == null) {
            return Optional.empty();
        }
        try {
            return Optional.of((IntUnaryOperator) ((Supplier<?>) context.getService(found[0])).get());
        } finally {
            context.ungetService(found[0]);
        }
    }

    void refresh(List<Bundle> bundles) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        context.getBundle(0).adapt(FrameworkWiring.class).refreshBundles(bundles, event -> done.countDown());
        assertThat(done.await(60, TimeUnit.SECONDS)).as("the refresh has ended").isTrue();
    }
}
