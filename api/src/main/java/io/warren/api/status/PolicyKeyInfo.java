package io.warren.api.status;

/**
 * A key that policies may have.
 *
 * @param type {@code integer}, {@code string}, {@code boolean} or {@code any}
 */
public record PolicyKeyInfo(
        String name, String type, String help, boolean forQueues, boolean forExchanges, boolean inOperatorPolicies) {}
