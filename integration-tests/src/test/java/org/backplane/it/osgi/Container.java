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
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.FrameworkWiring;

/** A Felix framework with the MPI stack in it, as a singleton job, and what tests do to it from inside. */
final class Container {
    private static final String CLIENT = "org.backplane.it.osgi.client.Client";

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

    private final BundleContext context;

    Container(BundleContext context) {
        this.context = context;
    }

    /** The options that provision the stack on one FFI provider, from the jars that the build has copied. */
    static Option[] on(String ffi) {
        Stream<String> jars = Stream.of(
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
                "ffi.provider." + ffi,
                "memory.host",
                "mpi.core",
                "mpi.libmpi",
                "mpi.provider.openmpi");
        Stream<Option> bundles = Stream.concat(ffi.equals("jna") ? Stream.of("jna") : Stream.empty(), jars)
                .map(name ->
                        bundle(Path.of("target/bundles", name + ".jar").toUri().toString()));
        return Stream.concat(bundles, Stream.of(junitBundles(), systemPackage("org.assertj.core.api")))
                .toArray(Option[]::new);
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
        String classFile = CLIENT.replace('.', '/') + ".class";
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Manifest manifest =
                new Manifest(new ByteArrayInputStream(MANIFEST.formatted(name).getBytes(StandardCharsets.UTF_8)));
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest);
                InputStream code = context.getBundle().getEntry(classFile).openStream()) {
            jar.putNextEntry(new JarEntry(classFile));
            code.transferTo(jar);
            jar.putNextEntry(new JarEntry("client.xml"));
            jar.write(COMPONENT.formatted(name, CLIENT, filter).getBytes(StandardCharsets.UTF_8));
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
