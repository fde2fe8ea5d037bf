/** A pipeline's graph, written for other tools. */
@NullMarked
package dev.inlay.asset.internal.graph;

import org.jspecify.annotations.NullMarked;
