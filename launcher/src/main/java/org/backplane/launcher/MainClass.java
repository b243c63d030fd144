package org.backplane.launcher;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.backplane.mpi.Program;

/** A class with a {@code main} method, in any form that Java 25 accepts. */
record MainClass(Class<?> type, Method main, ProgramLoader loader, Adapter api) implements Program {
    static MainClass load(String name, ProgramLoader loader, Adapter api) {
        try {
            Class<?> type = Class.forName(name.replace('/', '.'), false, loader);
            Method main = find(type, String[].class)
                    .or(() -> find(type))
                    .orElseThrow(() -> Problem.wrongCall(
                            "the class " + name + " has no method 'public static void main(String[] args)'."));
            main.setAccessible(true);
            return new MainClass(type, main, loader, api);
        } catch (ClassNotFoundException e) {
            throw Problem.wrongCall("there is no class '" + name + "' on the class path "
                    + Arrays.toString(loader.getURLs()) + ". Give its whole name, with its package.");
        } catch (LinkageError e) {
            throw Problem.cannotRun("the class " + name + " cannot be loaded: " + e
                    + (isOfOtherApi(e, loader) ? "\n" + api.other().advice() : ""));
        }
    }

    @Override
    public void run(List<String> args) throws InterruptedException {
        try {
            ProgramThreads.run(() -> invoke(args), loader);
        } catch (ExecutionException e) {
            Throwable thrown = Objects.requireNonNullElse(e.getCause(), e);
            if (thrown instanceof InvocationTargetException inMain) {
                thrown = inMain.getTargetException();
            }
            throw new Thrown(thrown, isOfOtherApi(thrown, loader) ? api.other().advice() : "");
        }
    }

    private Class<?> invoke(List<String> args) throws ReflectiveOperationException {
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        Object[] arguments = {api.arguments(args)};
        main.invoke(instance, Arrays.copyOf(arguments, main.getParameterCount()));
        return type;
    }

    private static Optional<Method> find(Class<?> type, Class<?>... parameters) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Arrays.stream(each.getDeclaredMethods()))
                .filter(method -> method.getName().equals("main")
                        && !Modifier.isPrivate(method.getModifiers())
                        && Arrays.equals(method.getParameterTypes(), parameters))
                .findFirst();
    }

    /** Java 17 names only the field that is missing, and not its class. */
    private static boolean isOfOtherApi(Throwable thrown, ProgramLoader loader) {
        return loader.usesAdapter()
                && (thrown instanceof NoSuchFieldError
                        || (thrown instanceof LinkageError
                                && String.valueOf(thrown.getMessage()).matches("(?s).*\\bmpi[./].*")));
    }

    /** Carries whatever {@code main} has thrown, and what to do about it. */
    static final class Thrown extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Thrown(Throwable cause, String advice) {
            super(advice, cause, false, false);
        }

        Problem onRank(int rank) {
            Problem problem = Problem.onRank(rank, Objects.requireNonNull(getCause()));
            return new Problem(problem.status(), problem.text() + "\n" + getMessage(), problem.isCommon());
        }
    }
}
