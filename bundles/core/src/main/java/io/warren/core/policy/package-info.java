/** Works out which policies apply to an object, and what they make of its arguments. */
@NullMarked
package io.warren.core.policy;

import org.jspecify.annotations.NullMarked;
