/** The two ways in which warrenctl reaches a node. */
@NullMarked
package io.warren.ctl.node;

import org.jspecify.annotations.NullMarked;
