/**
 * What a bag and an engine agree on. Users meet {@link dev.holdall.engine.HoldallException} and
 * {@link dev.holdall.engine.Engine}; the rest is for writers of engines and formats.
 */
@NullMarked
package dev.holdall.engine;

import org.jspecify.annotations.NullMarked;
