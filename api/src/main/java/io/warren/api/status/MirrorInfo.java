package io.warren.api.status;

/**
 * One mirror of a queue.
 *
 * @param node the name of its node, or the node's id if that is no longer a member of the cluster
 * @param running whether its node answered and has the copy
 * @param synchronised whether it has every confirmed message
 * @param lacking how many older messages it has yet to be given, which only a running master can tell
 * @param copying whether it is being given them
 * @param unmerged whether it may have messages that the master has yet to take in
 */
public record MirrorInfo(
        String node, boolean running, boolean synchronised, long lacking, boolean copying, boolean unmerged) {}
