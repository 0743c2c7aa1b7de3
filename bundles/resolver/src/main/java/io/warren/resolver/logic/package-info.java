/**
 * What a node is to do about a partition. There is no thread, clock or socket here: {@link io.warren.resolver.logic.Resolver} is told
 * the time and the facts, and answers with plain data.
 */
@NullMarked
package io.warren.resolver.logic;

import org.jspecify.annotations.NullMarked;
