package dev.inlay.internal.table;

import dev.inlay.manifest.Partition;
import org.apache.hadoop.fs.Path;

/** A finished file inside a staging folder, and what the manifest is to say of it. */
public record StagedPartition(Path path, Partition partition) {}
