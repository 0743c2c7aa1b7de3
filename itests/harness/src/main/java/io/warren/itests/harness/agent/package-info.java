/** What runs inside a node's virtual machine, to slow its disk. */
@NullMarked
package io.warren.itests.harness.agent;

import org.jspecify.annotations.NullMarked;
