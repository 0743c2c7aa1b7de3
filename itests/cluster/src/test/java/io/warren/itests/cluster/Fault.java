package io.warren.itests.cluster;

import java.util.EnumSet;
import java.util.List;

/** What a {@link Nemesis} can deal. */
enum Fault {
    KILL,
    KILL_ALL,
    STOP,
    FREEZE,
    SPLIT_BY_RESET,
    SPLIT_BY_SILENCE,
    ISOLATE_A_LEADER,
    CUT_ONE_LINK,
    SILENCE_ONE_WAY,
    BLIPS,
    DELAY,
    SLOW_DISK,
    STALL_DISK,
    ADD_MEMBER,
    DELETE_MEMBER,
    REBALANCE,
    WIPE,
    FORGET_AND_REPLACE,
    CHANGE_EVERY_POLICY,
    MOVE_MASTER,
    FREEZE_A_MASTER,
    DEAFEN_A_MASTER,
    SWAP_STRATEGY;

    static final List<Fault> QUORUM =
            allBut(CHANGE_EVERY_POLICY, MOVE_MASTER, FREEZE_A_MASTER, DEAFEN_A_MASTER, SWAP_STRATEGY);
    static final List<Fault> MIRRORED = allBut(ADD_MEMBER, DELETE_MEMBER, SWAP_STRATEGY);
    static final List<Fault> PARTITIONS = List.of(
            SWAP_STRATEGY, SPLIT_BY_RESET, SWAP_STRATEGY, SPLIT_BY_SILENCE, CUT_ONE_LINK, SILENCE_ONE_WAY, BLIPS);

    private static List<Fault> allBut(Fault first, Fault... others) {
        return List.copyOf(EnumSet.complementOf(EnumSet.of(first, others)));
    }
}
