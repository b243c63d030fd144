package org.backplane.gpu.core;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.backplane.gpu.spi.Parameter;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Primitive;
import org.jspecify.annotations.Nullable;

/** Checks one argument of a kernel against what is known of its parameter, and encodes it. */
final class Arguments {
    private static final Pattern VECTOR =
            Pattern.compile("\\b(?:u?(?:char|short|int|long)|float|double)(2|3|4|8|16)\\*");

    private Arguments() {}

    static long encode(Session session, Parameter parameter, @Nullable Object argument) {
        if (parameter.kind() == Parameter.Kind.UNSUPPORTED) {
            throw Refusals.argument("only pointers and numbers can be passed; change the kernel to take those");
        }
        if (argument instanceof Span<?> span) {
            return pointer(session, parameter, span);
        }
        Primitive type = Scalars.typeOf(argument);
        if (argument == null || type == null) {
            String given =
                    argument == null ? "null" : "a " + argument.getClass().getSimpleName();
            throw Refusals.argument("it is " + given + "; pass a number, or the span() of a device allocation");
        }
        boolean fits = switch (parameter.kind()) {
            case INTEGER, POINTER_OR_INTEGER -> !type.isFloating();
            case FLOATING -> type.isFloating();
            case UNKNOWN -> true;
            case POINTER, UNSUPPORTED -> false;
        };
        if (!fits || !hasSize(parameter, type.bytes())) {
            throw Refusals.argument("it is the " + type + " " + argument + "; pass " + expected(parameter));
        }
        return Scalars.bitsOf(argument, type);
    }

    private static long pointer(Session session, Parameter parameter, Span<?> span) {
        Parameter.Kind kind = parameter.kind();
        if (kind == Parameter.Kind.INTEGER || kind == Parameter.Kind.FLOATING || !hasSize(parameter, Long.BYTES)) {
            throw Refusals.argument("it is a span; pass " + expected(parameter));
        }
        long address = session.own(span).address + span.offset();
        Primitive given = span.type().primitive();
        Primitive wanted = parameter.pointee().orElse(given);
        if (given != null && wanted != null && !isAlike(given, wanted)) {
            throw Refusals.argument("it is a span of " + given + "; pass one of " + wanted + ", or view it with as()");
        }
        if (parameter.written() && span.isReadOnly()) {
            throw Refusals.argument("the span is read-only; pass a writable one, or make the parameter const");
        }
        Refusals.requireAligned(span, Math.max(span.type().alignment(), wanted == null ? 1 : wanted.bytes()));
        if (parameter.pointee().isEmpty() && given != null) {
            Refusals.requireAligned(span, given.bytes() * lanes(parameter));
        }
        return address;
    }

    /** The elements that one value takes up, if a pointer is to one of OpenCL's vectors, and else 1. */
    private static int lanes(Parameter parameter) {
        Matcher vector = VECTOR.matcher(parameter.declaration());
        int lanes = vector.find() ? Integer.parseInt(vector.group(1)) : 1;
        return lanes == 3 ? 4 : lanes;
    }

    private static boolean isAlike(Primitive one, Primitive other) {
        return one.bytes() == other.bytes() && one.isFloating() == other.isFloating();
    }

    private static boolean hasSize(Parameter parameter, int bytes) {
        return parameter.bytes() == 0 || parameter.bytes() == bytes;
    }

    private static String expected(Parameter parameter) {
        return switch (parameter.kind()) {
            case POINTER -> "a span of device memory";
            case POINTER_OR_INTEGER -> "a span of device memory or a long";
            case FLOATING -> parameter.bytes() == Float.BYTES ? "a float" : "a double";
            case INTEGER ->
                switch (parameter.bytes()) {
                    case Byte.BYTES -> "a byte";
                    case Short.BYTES -> "a short";
                    case Integer.BYTES -> "an int";
                    default -> "a long";
                };
            case UNKNOWN, UNSUPPORTED -> "a value of " + parameter.bytes() + " bytes";
        };
    }
}
