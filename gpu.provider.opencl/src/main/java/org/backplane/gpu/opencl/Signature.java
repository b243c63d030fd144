package org.backplane.gpu.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.backplane.gpu.spi.Parameter;
import org.backplane.memory.spi.Primitive;

/**
 * A kernel's parameters.
 *
 * @param parameters those that take an argument
 * @param positions the place of each of those among all
 * @param shared the places of the {@code __local} pointers
 */
record Signature(List<Parameter> parameters, List<Integer> positions, List<Integer> shared) {
    private static final Map<String, Primitive> NUMBERS = Map.of(
            "char", Primitive.BYTE,
            "short", Primitive.SHORT,
            "int", Primitive.INT,
            "long", Primitive.LONG,
            "float", Primitive.FLOAT,
            "double", Primitive.DOUBLE);

    private static final Pattern NO_NUMBER =
            Pattern.compile("(struct|union) .*|(u?(char|short|int|long)|half|float|double)\\d+|half|sampler_t|queue_t");

    /** Asks the driver; {@code typedefs} tells which number, if any, one of the user's names stands for. */
    static Signature of(Library library, long kernel, Function<String, Optional<Primitive>> typedefs) {
        Functions c = library.c();
        int count = library.facts(
                        "clGetKernelInfo",
                        (what, capacity, value, size) -> c.clGetKernelInfo(kernel, what, capacity, value, size))
                .integer(Cl.CL_KERNEL_NUM_ARGS);
        List<Parameter> parameters = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        List<Integer> shared = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int position = i;
            Facts facts = library.facts(
                    "clGetKernelArgInfo",
                    (what, capacity, value, size) ->
                            c.clGetKernelArgInfo(kernel, position, what, capacity, value, size));
            if (facts.number(Cl.CL_KERNEL_ARG_ADDRESS_QUALIFIER) == Cl.CL_KERNEL_ARG_ADDRESS_LOCAL) {
                shared.add(position);
            } else {
                positions.add(position);
                parameters.add(parameter(facts, typedefs));
            }
        }
        return new Signature(List.copyOf(parameters), List.copyOf(positions), List.copyOf(shared));
    }

    static Optional<Primitive> number(long bytes, boolean floating) {
        return NUMBERS.values().stream()
                .filter(type -> type.bytes() == bytes && type.isFloating() == floating)
                .findFirst();
    }

    private static Parameter parameter(Facts facts, Function<String, Optional<Primitive>> typedefs) {
        String type = facts.text(Cl.CL_KERNEL_ARG_TYPE_NAME);
        String declaration = type + " " + facts.text(Cl.CL_KERNEL_ARG_NAME);
        if (type.endsWith("*")) {
            boolean constant = (facts.number(Cl.CL_KERNEL_ARG_TYPE_QUALIFIER) & Cl.CL_KERNEL_ARG_TYPE_CONST) != 0;
            return new Parameter(
                    (constant ? "const " : "") + declaration,
                    Parameter.Kind.POINTER,
                    Long.BYTES,
                    builtIn(type.substring(0, type.length() - 1).strip()),
                    !constant);
        }
        boolean mayBeNumber = facts.number(Cl.CL_KERNEL_ARG_ADDRESS_QUALIFIER) == Cl.CL_KERNEL_ARG_ADDRESS_PRIVATE
                && !NO_NUMBER.matcher(type).matches();
        return builtIn(type)
                .or(() -> mayBeNumber ? typedefs.apply(type) : Optional.empty())
                .map(number -> Parameter.of(
                        declaration,
                        number.isFloating() ? Parameter.Kind.FLOATING : Parameter.Kind.INTEGER,
                        number.bytes()))
                .orElse(Parameter.of(declaration, Parameter.Kind.UNSUPPORTED, 0));
    }

    private static Optional<Primitive> builtIn(String type) {
        return Optional.ofNullable(NUMBERS.get(type.replaceFirst("^u(nsigned )?(?=char|short|int|long)", "")));
    }
}
