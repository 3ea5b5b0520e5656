/** Ways to see a job: a progress bar, a live dashboard, and a picture of its plan. */
@NullMarked
package dev.holdall.monitor;

import org.jspecify.annotations.NullMarked;
