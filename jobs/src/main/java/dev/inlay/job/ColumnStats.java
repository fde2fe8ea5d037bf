package dev.inlay.job;

import dev.inlay.tuple.Column;
import dev.inlay.tuple.Tuple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one column holds.
 *
 * @param min the least value in index order, as {@link Tuple#get} gives it; null if all are null or
 *     the type is nested
 * @param max the greatest, which is NaN if there is one
 * @param distinct how many different values there are, null aside. It is exact up to 256, and
 *     beyond that an estimate.
 * @param histogram for numbers, dates and times: the share of a sample of the finite values that
 *     lies in each of some equal steps from its least to its greatest. Otherwise empty.
 */
public record ColumnStats(
    Column column,
    long nulls,
    @Nullable Object min,
    @Nullable Object max,
    long distinct,
    List<Double> histogram) {}
