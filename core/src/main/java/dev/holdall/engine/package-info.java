/**
 * What a bag and an engine agree on. Users meet {@link dev.holdall.engine.HoldallException},
 * {@link dev.holdall.engine.Engine}, and {@link dev.holdall.engine.JobListener} with what it is told; the rest is for
 * writers of engines and formats.
 */
@NullMarked
package dev.holdall.engine;

import org.jspecify.annotations.NullMarked;
