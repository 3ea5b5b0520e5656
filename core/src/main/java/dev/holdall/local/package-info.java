/** The engine that runs bags on this machine's cores. */
@NullMarked
package dev.holdall.local;

import org.jspecify.annotations.NullMarked;
