/** The node's memory and disk: budgets and alarms. */
@NullMarked
package io.warren.core.resource;

import org.jspecify.annotations.NullMarked;
