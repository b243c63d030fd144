package org.backplane.mpi.core;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.LaunchedRank;
import org.backplane.mpi.spi.MpiCandidate;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Constants;

/** The providers that are installed, and which of them is preferred. It is thread-safe. */
final class Roster {
    final Ancestry ancestry = new Ancestry();

    private final Map<Object, Entry> entries = new ConcurrentHashMap<>();
    private final AtomicLong version = new AtomicLong();
    private final @Nullable String chosenAtLaunch;
    private volatile String configured = "";

    /** The library on which this process is one rank among others. No other can stand in for it but by a switch. */
    private volatile @Nullable Engagement bound;

    Roster(@Nullable String chosenAtLaunch) {
        this.chosenAtLaunch = chosenAtLaunch;
    }

    /** A number that changes when {@link #wish} or {@link #find} may have another answer. */
    long version() {
        return version.get();
    }

    /** Adds an {@link MpiProvider} with its engagement, or an {@link MpiCandidate} with none. */
    void add(Object service, Map<String, Object> properties, @Nullable Engagement engagement) {
        int ranking = properties.get(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0;
        entries.put(service, new Entry(service, String.valueOf(properties.get(Mpi.PROVIDER)), ranking, engagement));
        version.incrementAndGet();
    }

    void remove(Object service) {
        entries.remove(service);
        version.incrementAndGet();
    }

    void configure(String preference) {
        configured = preference.strip();
        version.incrementAndGet();
    }

    void bind(Engagement engagement) {
        bound = engagement;
    }

    boolean hasProvider() {
        return providers().findAny().isPresent();
    }

    int bestRanking() {
        return ranked().mapToInt(Entry::ranking).findFirst().orElse(Integer.MIN_VALUE);
    }

    /** The provider to start on. A process that a launcher has started must begin with the launcher's own. */
    Engagement first() {
        Engagement only = bound;
        if (only != null) {
            return providers()
                    .filter(each -> each.name().equals(only.name())
                            && Objects.equals(each.properties.get(Mpi.LIBRARY), only.properties.get(Mpi.LIBRARY)))
                    .findFirst()
                    .orElseThrow(() ->
                            unavailable("the job runs on " + only.name() + ", which has been stopped; start it again"));
        }
        String name = chosenAtLaunch != null || LaunchedRank.of(System.getenv()).isPresent()
                ? chosenAtLaunch
                : nameIn(configured);
        return providers()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .or(() -> providers().findFirst())
                .orElseThrow(() -> unavailable("every provider has been stopped; start one"));
    }

    /** What is preferred, as {@code NAME[:FOLDER]}: that which is configured, else any that outranks {@code bar}. */
    Optional<String> wish(int bar) {
        return Optional.of(configured)
                .filter(text -> !text.isEmpty())
                .or(() -> ranked().filter(entry -> entry.ranking > bar)
                        .map(Entry::name)
                        .findFirst());
    }

    /**
     * The provider for a wish, whose library this may load.
     *
     * @throws Failure that says why there is none
     */
    Engagement find(String wish) {
        String name = nameIn(wish);
        Optional<Path> prefix = prefixIn(wish);
        List<Entry> named = ranked().filter(entry -> entry.name.equals(name)).toList();
        Object provider = named.stream()
                .map(Entry::service)
                .filter(MpiCandidate.class::isInstance)
                .findFirst()
                .<Object>map(candidate -> ((MpiCandidate) candidate).provide(prefix))
                .or(() -> named.stream().map(Entry::service).findFirst().filter(any -> prefix.isEmpty()))
                .orElseThrow(() -> unavailable("no such provider is installed; name one of "
                        + ranked().map(Entry::name).distinct().sorted().toList()));
        return Optional.ofNullable(entries.get(provider))
                .map(Entry::engagement)
                .orElseThrow(() -> unavailable("it has been stopped"));
    }

    private Stream<Entry> ranked() {
        return entries.values().stream()
                .sorted(Comparator.comparingInt(Entry::ranking).reversed().thenComparing(Entry::name));
    }

    private Stream<Engagement> providers() {
        return ranked().flatMap(entry -> Stream.ofNullable(entry.engagement));
    }

    private static String nameIn(String wish) {
        return wish.replaceFirst("(?s):.*", "").strip().toLowerCase(Locale.ROOT);
    }

    private static Optional<Path> prefixIn(String wish) {
        int colon = wish.indexOf(':');
        try {
            return colon < 0
                    ? Optional.empty()
                    : Optional.of(Path.of(wish.substring(colon + 1).strip()));
        } catch (InvalidPathException e) {
            throw unavailable("its folder is no path: " + e.getReason());
        }
    }

    private static Failure unavailable(String detail) {
        return new Failure(ErrorClass.UNAVAILABLE, detail);
    }

    private record Entry(
            Object service,
            String name,
            int ranking,
            @Nullable Engagement engagement) {}
}
