package org.backplane.gpu.cuda;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.backplane.gpu.spi.Parameter;
import org.backplane.gpu.spi.Parameter.Kind;
import org.backplane.memory.spi.Primitive;

/**
 * Learns the C types of kernels' parameters, since PTX does not tell a pointer from a {@code long}, nor what it points
 * to. A question is appended to the source, and the compiler answers in the initial values of some variables.
 */
final class Signatures {
    private static final String TEMPLATES = Compiler.resource("signature.cuh");
    private static final Pattern ANSWER = Pattern.compile("backplane_signature_([\\w$]+)\\[\\d+] = \\{([\\d, ]+)}");

    /** A capital letter stands for the unsigned type. */
    private static final Map<Character, Primitive> LETTERS = Map.of(
            'b', Primitive.BYTE,
            's', Primitive.SHORT,
            'i', Primitive.INT,
            'l', Primitive.LONG,
            'f', Primitive.FLOAT,
            'd', Primitive.DOUBLE);

    private Signatures() {}

    /** The text to append to a source that has these kernels. */
    static String question(Collection<String> kernels) {
        return kernels.stream()
                .map(
                        "extern \"C\" { __device__ decltype(backplane_spell(%1$s)) backplane_signature_%1$s; }\n"
                                ::formatted)
                .collect(Collectors.joining("", "\n\n" + TEMPLATES, ""));
    }

    /** Adds to what PTX says of kernels what the PTX of the question says. */
    static Map<String, List<Parameter>> refine(Map<String, List<Parameter>> kernels, String answers) {
        Map<String, List<Parameter>> refined = new LinkedHashMap<>(kernels);
        Matcher answer = ANSWER.matcher(answers);
        while (answer.find()) {
            String letters = Stream.of(answer.group(2).split(", ", -1))
                    .map(code -> Character.toString(Integer.parseInt(code)))
                    .collect(Collectors.joining());
            refined.computeIfPresent(answer.group(1), (name, parameters) -> refine(parameters, letters));
        }
        return refined;
    }

    private static List<Parameter> refine(List<Parameter> parameters, String letters) {
        List<Parameter> refined = new ArrayList<>(parameters);
        for (int i = 0; i < Math.min(parameters.size(), letters.length() / 2); i++) {
            refined.set(i, refine(parameters.get(i), letters.charAt(2 * i), letters.charAt(2 * i + 1)));
        }
        return List.copyOf(refined);
    }

    private static Parameter refine(Parameter parameter, char form, char letter) {
        Optional<Primitive> type = Optional.ofNullable(LETTERS.get(Character.toLowerCase(letter)));
        String name = (Character.isUpperCase(letter) ? "unsigned " : "")
                + type.map(known -> known == Primitive.BYTE ? "char" : known.toString())
                        .orElse("void");
        if (form != '=') {
            boolean written = form == '*';
            return new Parameter((written ? "" : "const ") + name + "*", Kind.POINTER, Long.BYTES, type, written);
        }
        Kind kind = letter == 'f' || letter == 'd' ? Kind.FLOATING : Kind.INTEGER;
        return type.isPresent() ? Parameter.of(name, kind, parameter.bytes()) : parameter;
    }
}
