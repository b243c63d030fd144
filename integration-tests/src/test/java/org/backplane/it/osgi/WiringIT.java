package org.backplane.it.osgi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntUnaryOperator;
import javax.inject.Inject;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.memory.Allocator;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;
import org.backplane.mpi.Status;
import org.backplane.mpi.spi.MpiProvider;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.Version;

/** Which services appear, and what each consumer gets from them. */
@RunWith(PaxExam.class)
public class WiringIT {
    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    @Inject
    private BundleContext context;

    private Container container;

    @Configuration
    public Option[] configuration() {
        return Container.on("jna");
    }

    @Before
    public void enter() {
        container = new Container(context);
    }

    @After
    public void forgetThePrefix() {
        System.clearProperty(MpiProvider.PREFIX);
    }

    @Test
    public void servicesDescribeTheLibrary() throws Exception {
        assertThat(context.getServiceReference(Mpi.class).getProperty(Mpi.FOLLOWING))
                .isEqualTo(true);
        ServiceReference<Mpi> service = context.getServiceReferences(Mpi.class, "(mpi.provider=*)")
                .iterator()
                .next();
        assertThat(service.getProperty(Mpi.PROVIDER)).isEqualTo("openmpi");
        assertThat(service.getProperty(Mpi.VENDOR)).isEqualTo("Open MPI");
        assertThat(((Version) service.getProperty(Mpi.VERSION)).getMajor()).isBetween(4, 5);
        assertThat(service.getProperty(Mpi.FEATURES)).isInstanceOf(String[].class);
        assertThat(library()).isRegularFile();
        assertThat(diagnosis("mpi"))
                .isEqualTo(new Diagnosis.Available(
                        "mpi", "openmpi", library().toString(), "Open MPI " + service.getProperty(Mpi.VERSION)));
        assertThat(diagnosis("ffi")).isInstanceOf(Diagnosis.Available.class);
        assertThat(context.getServiceReference(Allocator.class)).isNotNull();
        assertThat(context.getService(service).world().size()).isOne();
    }

    @Test
    public void componentsBindByFilter() throws Exception {
        container.startClient("vendor", "(mpi.provider=openmpi)");
        container.startClient("recent", "(mpi.version>=4.0.0)");
        container.startClient("other", "(mpi.provider=mpich)");
        // As text, 4 and 5 would come after 10.
        container.startClient("future", "(mpi.version>=10.0.0)");
        assertThat(container.open("vendor").orElseThrow().applyAsInt(7)).isEqualTo(7);
        assertThat(container.open("recent")).isPresent();
        assertThat(container.open("other")).isEmpty();
        assertThat(container.open("future")).isEmpty();
    }

    @Test
    public void aMissingLibraryGivesADiagnosisAndNoService() throws Exception {
        Path empty = folder.getRoot().toPath();
        lookIn(empty);
        assertThat(context.getServiceReference(Mpi.class)).isNull();
        Diagnosis.Unavailable diagnosis = (Diagnosis.Unavailable) diagnosis("mpi");
        assertThat(diagnosis.problem().lines())
                .contains(
                        empty.resolve("lib/libmpi.so.40") + ": no such file",
                        empty.resolve("lib64/libmpi.so.40") + ": no such file");
        assertThat(diagnosis.remedy()).contains("install");
    }

    @Test
    public void aFileThatIsNoLibraryIsNamed() throws Exception {
        Path file = Files.writeString(folder.newFolder("lib").toPath().resolve("libmpi.so.40"), "not a library");
        lookIn(folder.getRoot().toPath());
        assertThat(context.getServiceReference(Mpi.class)).isNull();
        assertThat(((Diagnosis.Unavailable) diagnosis("mpi")).problem())
                .contains(file + ": ")
                .doesNotContain(file + ": no such file");
    }

    @Test
    public void theVersionedFileAloneIsEnough() throws Exception {
        Files.createSymbolicLink(folder.newFolder("lib").toPath().resolve("libmpi.so.40"), library());
        lookIn(folder.getRoot().toPath());
        assertThat(context.getService(context.getServiceReference(Mpi.class))
                        .world()
                        .allReduce(7, Op.SUM))
                .isEqualTo(7);
    }

    @Test
    public void aStoppedConsumersCommunicatorsCloseAndOthersGoOn() throws Exception {
        Bundle leaver = container.startClient("leaver", "(mpi.provider=*)");
        container.startClient("stayer", "(mpi.provider=*)");
        IntUnaryOperator left = container.open("leaver").orElseThrow();
        IntUnaryOperator kept = container.open("stayer").orElseThrow();
        leaver.stop();
        assertThatThrownBy(() -> left.applyAsInt(1)).isInstanceOf(MpiException.class);
        assertThat(kept.applyAsInt(2)).isEqualTo(2);
        leaver.start();
        assertThat(container.open("leaver").orElseThrow().applyAsInt(3)).isEqualTo(3);
    }

    @Test
    public void aReleasedServiceLeavesNoReceiveToTakeAnothersMessage() {
        ServiceReference<Mpi> service = context.getServiceReference(Mpi.class);
        Mpi released = context.getService(service);
        Communicator oldWorld = released.world();
        int[] stolen = new int[1];
        oldWorld.async().receive(Span.of(stolen), Mpi.ANY_SOURCE, Mpi.ANY_TAG);
        context.ungetService(service);
        assertThatThrownBy(released::world).isInstanceOf(MpiException.class);
        assertThatThrownBy(oldWorld::barrier).isInstanceOf(MpiException.class);

        Communicator world = context.getService(service).world();
        Request receive = world.async().receive(Span.of(new int[1]), 0, 0);
        world.send(Span.of(new int[] {7}), 0, 0);
        assertThat(receive.await(Duration.ofSeconds(30))).contains(new Status(0, 0, 1, false));
        assertThat(stolen).containsExactly(0);
    }

    @Test
    public void aReleasedServiceWithdrawsReceivesOnCommunicatorsThatItHadClosed() {
        ServiceReference<Mpi> service = context.getServiceReference(Mpi.class);
        Request receive;
        try (Communicator own = context.getService(service).world().duplicate()) {
            receive = own.async().receive(Span.of(new int[1]), 0, 0);
        }
        assertThat(receive.test()).isEmpty();
        context.ungetService(service);
        assertThat(receive.await(Duration.ofSeconds(30))).contains(Status.CANCELLED);
    }

    private void lookIn(Path prefix) throws BundleException {
        Bundle provider = container.module("mpi.provider.openmpi");
        provider.stop();
        System.setProperty(MpiProvider.PREFIX, prefix.toString());
        provider.start();
    }

    private Path library() {
        return Path.of((String) context.getService(context.getServiceReference(Mpi.class))
                .properties()
                .get(Mpi.LIBRARY));
    }

    private Diagnosis diagnosis(String kind) throws InvalidSyntaxException {
        List<Diagnosis> found = context.getServiceReferences(Diagnosis.class, null).stream()
                .map(context::getService)
                .filter(diagnosis -> diagnosis.kind().equals(kind))
                .toList();
        assertThat(found).hasSize(1);
        return found.get(0);
    }
}
