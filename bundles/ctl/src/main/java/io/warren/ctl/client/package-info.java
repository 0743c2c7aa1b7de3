/** The program behind bin/warrenctl. While a node answers it loads little but the JDK, which is what makes it quick. */
@NullMarked
package io.warren.ctl.client;

import org.jspecify.annotations.NullMarked;
