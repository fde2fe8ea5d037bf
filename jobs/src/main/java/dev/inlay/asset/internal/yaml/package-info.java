/** The parts of a pipeline's YAML file. */
@NullMarked
package dev.inlay.asset.internal.yaml;

import org.jspecify.annotations.NullMarked;
