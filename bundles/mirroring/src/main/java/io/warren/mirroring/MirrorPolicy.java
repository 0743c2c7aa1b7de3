package io.warren.mirroring;

import io.warren.api.message.FieldTable;
import io.warren.spi.cluster.Member;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/**
 * What a queue's effective arguments ask of its mirrors.
 *
 * @param copies how many there should be at most, the master counted
 * @param nodes the only nodes that may have a mirror; empty for any
 * @param replaceAfter milliseconds for which a stopped mirror keeps its place
 */
record MirrorPolicy(
        boolean mirrored,
        long copies,
        List<String> nodes,
        boolean automatic,
        int batchSize,
        boolean promotesOnShutdown,
        boolean promotesOnFailure,
        long replaceAfter) {
    private static final long DEFAULT_BATCH_SIZE = 4096;
    private static final Duration DEFAULT_REPLACE_AFTER = Duration.ofMinutes(5);

    /** An operator policy can set a mode over a policy's {@code ha-params}, so those count only if they fit it. */
    static MirrorPolicy of(FieldTable arguments) {
        String mode = MirrorKeys.MODE.in(arguments).orElse("");
        MirrorKeys.Params params = MirrorKeys.PARAMS.in(arguments).orElse(MirrorKeys.Params.NONE);
        boolean promotesOnFailure =
                MirrorKeys.PROMOTE_ON_FAILURE.in(arguments).orElse("always").equals("always");
        return new MirrorPolicy(
                !mode.isEmpty(),
                switch (mode) {
                    case "" -> 1;
                    case "exactly" -> Math.max(1, params.count());
                    default -> Integer.MAX_VALUE;
                },
                mode.equals("nodes") ? params.names() : List.of(),
                MirrorKeys.SYNC_MODE.in(arguments).orElse("automatic").equals("automatic"),
                MirrorKeys.SYNC_BATCH_SIZE
                        .in(arguments)
                        .orElse(DEFAULT_BATCH_SIZE)
                        .intValue(),
                promotesOnFailure
                        && MirrorKeys.PROMOTE_ON_SHUTDOWN
                                .in(arguments)
                                .orElse("")
                                .equals("always"),
                promotesOnFailure,
                mode.equals("exactly")
                        ? MirrorKeys.REPLACE_AFTER.in(arguments).orElse(DEFAULT_REPLACE_AFTER.toMillis())
                        : MirrorKeys.NEVER);
    }

    boolean allows(Member member) {
        return nodes.isEmpty() || nodes.contains(member.name());
    }

    /** The first of the members that fit. With none, the queue begins where an unmirrored one would. */
    List<UUID> founders(List<Member> available) {
        List<UUID> fitting = available.stream()
                .filter(this::allows)
                .limit(copies)
                .map(Member::id)
                .toList();
        return fitting.isEmpty() ? List.of(available.get(0).id()) : fitting;
    }
}
