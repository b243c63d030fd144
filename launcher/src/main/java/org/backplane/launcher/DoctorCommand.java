package org.backplane.launcher;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.backplane.diagnosis.Diagnosis;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code backplane doctor}. */
@Command(name = "doctor", description = "Lists each provider with its library, or with why it is unavailable.")
final class DoctorCommand implements Callable<Integer> {
    @Option(names = "--json", description = "Print JSON.")
    boolean json;

    @Mixin
    Selection selection = new Selection();

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Scratch scratch = Scratch.create();
                Container container = new Container(scratch.folder(), selection.properties())) {
            new Gpus(container).start();
            List<Diagnosis> diagnoses = new Providers(container).diagnoses();
            if (json) {
                System.out.println(json(diagnoses));
            } else {
                diagnoses.forEach(diagnosis -> System.out.println(diagnosis.describe()));
            }
        }
        return 0;
    }

    private static String json(List<Diagnosis> diagnoses) {
        Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
        JsonArray providers = new JsonArray();
        for (Diagnosis diagnosis : diagnoses) {
            JsonObject provider = gson.toJsonTree(diagnosis).getAsJsonObject();
            provider.addProperty("available", diagnosis instanceof Diagnosis.Available);
            providers.add(provider);
        }
        return gson.toJson(Map.of("providers", providers));
    }
}
