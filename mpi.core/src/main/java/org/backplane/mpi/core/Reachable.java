package org.backplane.mpi.core;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The classes that an object of a declared type can consist of. */
final class Reachable {
    /** The JDK's values and collections, with the classes that stand for them in a stream or are parts of them. */
    private static final Pattern PLAIN = Pattern.compile("java\\.(math\\.\\w+|time\\..+"
            + "|lang\\.(Object|String|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Number|Enum)(\\$.+)?"
            + "|util\\.(ArrayList|LinkedList|ArrayDeque|PriorityQueue|Vector|Stack|Hashtable|(Linked)?Hash(Map|Set)"
            + "|Tree(Map|Set)|EnumMap|(Regular|Jumbo)?EnumSet|BitSet|UUID|Date|Locale|CollSer|ImmutableCollections"
            + "|Arrays|Collections|Comparators|Map|AbstractMap"
            + "|concurrent\\.(Concurrent(HashMap|SkipList(Map|Set)|Linked(Queue|Deque))|CopyOnWriteArray(List|Set)"
            + "|locks\\.(ReentrantLock|Abstract(Queued|Ownable)Synchronizer)))(\\$.+)?)");

    /** A value refers only to what its key does, so it keeps no bundle alive. */
    private static final ClassValue<Map<String, Class<?>>> REACHED = new ClassValue<>() {
        @Override
        protected Map<String, Class<?>> computeValue(Class<?> type) {
            Reachable reach = new Reachable();
            reach.visit(type);
            return reach.classes;
        }
    };

    private static final ClassValue<Boolean> IS_PLAIN = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type.isPrimitive() || PLAIN.matcher(type.getName()).matches();
        }
    };

    private final Map<String, Class<?>> classes = new HashMap<>();
    private final Set<Type> seen = new HashSet<>();

    private Reachable() {}

    /** The class of a name, if one of the roots reaches it. */
    static @Nullable Class<?> find(String name, List<Class<?>> roots) {
        for (Class<?> root : roots) {
            Class<?> found = REACHED.get(root).get(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    static boolean isPlain(Class<?> type) {
        return IS_PLAIN.get(type);
    }

    private void visit(@Nullable Type type) {
        if (type == null || !seen.add(type)) {
            return;
        }
        if (type instanceof Class<?> plain) {
            visitClass(plain);
        } else if (type instanceof ParameterizedType generic) {
            visit(generic.getRawType());
            visitAll(generic.getActualTypeArguments());
        } else if (type instanceof GenericArrayType array) {
            visit(array.getGenericComponentType());
        } else if (type instanceof WildcardType wildcard) {
            visitAll(wildcard.getUpperBounds());
            visitAll(wildcard.getLowerBounds());
        } else if (type instanceof TypeVariable<?> variable) {
            visitAll(variable.getBounds());
        }
    }

    private void visitClass(Class<?> type) {
        if (type.isArray()) {
            visit(type.getComponentType());
        } else if (!isPlain(type)) {
            visitContents(type);
            if (type.isSealed()) {
                visitAll(type.getPermittedSubclasses());
            }
        }
    }

    /** What a class and its superclasses hold. That a superclass is sealed does not admit its other subclasses. */
    private void visitContents(Class<?> type) {
        classes.put(type.getName(), type);
        if (type.isEnum()) {
            return;
        }
        if (Serializable.class.isAssignableFrom(type)) {
            for (Field field : type.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                    visit(field.getGenericType());
                }
            }
        }
        if (type.getGenericSuperclass() instanceof ParameterizedType generic) {
            visitAll(generic.getActualTypeArguments());
        }
        Class<?> parent = type.getSuperclass();
        if (parent != null && Serializable.class.isAssignableFrom(parent) && !isPlain(parent)) {
            visitContents(parent);
        }
    }

    private void visitAll(Type[] types) {
        Arrays.stream(types).forEach(this::visit);
    }
}
