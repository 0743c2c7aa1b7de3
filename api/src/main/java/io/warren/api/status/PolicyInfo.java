package io.warren.api.status;

import io.warren.api.definition.Policy;
import java.util.List;

/**
 * A policy.
 *
 * @param inactiveKeys its keys that no plugin offers now; they are kept, and have no effect
 */
public record PolicyInfo(Policy policy, List<String> inactiveKeys) {}
