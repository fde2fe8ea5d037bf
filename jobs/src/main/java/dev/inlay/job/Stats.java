package dev.inlay.job;

import java.util.List;

/**
 * What an input holds.
 *
 * @param rows the good rows that meet its condition
 * @param badRecords those that its data policy passed over
 */
public record Stats(long rows, long badRecords, List<ColumnStats> columns) {}
