package io.warren.simulator;

/** What can be planted in the fakes, to show that a simulation's checks catch it. */
public enum Bug {
    DISK_REPORTS_BEFORE_THE_SYNC,
    DISK_FORGETS_EVERYTHING,
    DISK_IGNORES_REMOVALS,
    DISK_MIXES_UP_BODIES,
    DISK_ANSWERS_READS_TWICE,
    DISK_CUTS_NOTES_SHORT,
    DISK_KEEPS_CLEARED_NOTES,
    DISK_REPEATS_ITS_LAST_REPORT,
    LINKS_CLOSE_IN_SILENCE
}
