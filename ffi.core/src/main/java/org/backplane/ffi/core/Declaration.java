package org.backplane.ffi.core;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.backplane.ffi.Handle;

/**
 * A C function, as a method of an interface declares it.
 *
 * @param javaType the method's type
 * @param nativeType the same, with each handle at its width in C
 */
record Declaration(String name, MethodType javaType, MethodType nativeType) {
    private static final Set<Class<?>> PRIMITIVES =
            Set.of(void.class, byte.class, short.class, int.class, long.class, float.class, double.class);

    /** Checks and lists the abstract methods of an interface. */
    static List<Declaration> allOf(Class<?> functions, int handleBytes) {
        if (!functions.isInterface() || !Modifier.isPublic(functions.getModifiers()) || functions.isSealed()) {
            throw new IllegalArgumentException(functions.getName() + " must be a public interface, and not sealed");
        }
        if (handleBytes != Integer.BYTES && handleBytes != Long.BYTES) {
            throw new IllegalArgumentException("A handle has 4 or 8 bytes, not " + handleBytes);
        }
        Map<String, Declaration> bySignature = new TreeMap<>();
        for (Method method : functions.getMethods()) {
            if (Modifier.isAbstract(method.getModifiers())) {
                Declaration declaration = of(method, handleBytes == Integer.BYTES ? int.class : long.class);
                Declaration twin =
                        bySignature.put(method.getName().concat(declaration.javaType.descriptorString()), declaration);
                if (twin != null && !twin.nativeType.equals(declaration.nativeType)) {
                    throw new IllegalArgumentException(method.getName() + " is inherited twice, with other handles");
                }
            }
        }
        return List.copyOf(bySignature.values());
    }

    static void requirePrimitives(String function, MethodType type) {
        if (!PRIMITIVES.contains(type.returnType()) || !PRIMITIVES.containsAll(type.parameterList())) {
            throw new IllegalArgumentException(
                    function + type + " may use only byte, short, int, long, float and double; a pointer is a long");
        }
    }

    private static Declaration of(Method method, Class<?> handle) {
        MethodType javaType = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        requirePrimitives(method.getName(), javaType);
        List<Class<?>> parameters = new ArrayList<>();
        // Asking each parameter for its own would parse all of them each time.
        Annotation[][] annotations = method.getParameterAnnotations();
        for (int i = 0; i < annotations.length; i++) {
            Class<?> type = javaType.parameterType(i);
            parameters.add(isHandle(method, annotations[i], type) ? handle : type);
        }
        Class<?> result =
                isHandle(method, method.getAnnotations(), method.getReturnType()) ? handle : method.getReturnType();
        return new Declaration(method.getName(), javaType, MethodType.methodType(result, parameters));
    }

    private static boolean isHandle(Method method, Annotation[] annotations, Class<?> type) {
        boolean marked = false;
        for (Annotation annotation : annotations) {
            marked |= annotation instanceof Handle;
        }
        if (marked && type != long.class) {
            throw new IllegalArgumentException(method.getName() + " has @Handle on " + type + "; it must be a long");
        }
        return marked;
    }
}
