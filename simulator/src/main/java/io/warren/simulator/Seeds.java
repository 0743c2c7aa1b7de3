package io.warren.simulator;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs a simulation in many worlds. */
public final class Seeds {
    private static final long USUAL = 200;

    private Seeds() {}

    /**
     * Runs as many seeds as the property {@code NAME.seeds} says, from {@code NAME.firstSeed}. The usual number or more fail unless
     * over 2% of them reach each milestone, those of the disks included.
     */
    public static void run(String name, Enum<?>[] milestones, Consumer<World> simulation) {
        long first = Long.getLong(name + ".firstSeed", 0);
        long seeds = Long.getLong(name + ".seeds", USUAL);
        Map<Enum<?>, Long> seedsReaching = new LinkedHashMap<>();
        Stream.<Enum<?>>concat(Stream.of(milestones), Stream.of(FakeDisk.Ordeal.values()))
                .forEach(milestone -> seedsReaching.put(milestone, 0L));
        for (long seed = first; seed < first + seeds; seed++) {
            World world = new World(seed);
            try {
                simulation.accept(world);
            } catch (Violation | AssertionError | RuntimeException e) {
                throw new AssertionError("Replay with -D%s.seeds=1 -D%s.firstSeed=%d".formatted(name, name, seed), e);
            }
            world.reached.forEach(milestone -> seedsReaching.merge(milestone, 1L, Long::sum));
        }
        System.out.println("Of " + seeds + " seeds from " + first + ", so many reached: " + seedsReaching);
        seedsReaching.values().removeIf(count -> count > seeds / 50);
        if (seeds >= USUAL && !seedsReaching.isEmpty()) {
            throw new AssertionError("Too few seeds reached " + seedsReaching);
        }
    }

    /** Whether, with a bug planted, this is the first invariant to break in any of the usual seeds. */
    public static boolean anyBreaks(Enum<?> invariant, Enum<?> bug, Consumer<World> simulation) {
        return LongStream.range(0, USUAL).anyMatch(seed -> {
            try {
                simulation.accept(new World(seed, bug));
                return false;
            } catch (Violation violation) {
                return violation.invariant == invariant;
            }
        });
    }

    /** Tells one run from another, by when it ended and how much chance it used. */
    public static String fingerprintOf(long seed, Consumer<World> simulation) {
        World world = new World(seed);
        simulation.accept(world);
        return world.now() + " " + world.newId();
    }
}
