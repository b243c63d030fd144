package org.backplane.it;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DoctorIT {
    @Test
    void listsEachProviderWithItsLibraryAndVersion() {
        Outcome outcome = Command.backplane("doctor", "--mpi", Installation.OPEN_MPI_5.prefix())
                .run()
                .assertSuccess();

        assertThat(outcome.out())
                .containsPattern("ffi jna +available: JNA \\(5")
                .containsPattern("mpi openmpi +available: .*/openmpi5/lib/libmpi.so.* \\(Open MPI 5");
    }

    @Test
    void saysInJsonWhyFfmIsUnavailableOnTheOldestJava() {
        Outcome outcome =
                Command.backplane("doctor", "--json").on(Jdk.oldest()).run().assertSuccess();

        Map<String, JsonObject> providers =
                JsonParser.parseString(outcome.out()).getAsJsonObject().getAsJsonArray("providers").asList().stream()
                        .map(provider -> provider.getAsJsonObject())
                        .collect(toMap(provider -> provider.get("provider").getAsString(), provider -> provider));
        assertThat(providers.get("openmpi").get("available").getAsBoolean()).isTrue();
        assertThat(providers.get("openmpi").get("library").getAsString()).contains("libmpi");
        assertThat(providers.get("ffm").get("available").getAsBoolean()).isFalse();
        assertThat(providers.get("ffm").get("problem").getAsString()).contains("22");
        assertThat(providers.get("ffm").get("remedy").getAsString()).contains("Java 22 or newer");
    }
}
