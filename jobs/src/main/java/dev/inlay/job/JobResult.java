package dev.inlay.job;

import java.time.Duration;

/**
 * What a job did.
 *
 * @param rowsRead good and bad records in the input
 * @param rowsWritten rows in the new files
 * @param rowsRejected bad records that the controlled policy set aside
 * @param rowsSkipped bad records that the lenient policy passed over
 * @param files how many data files were written
 * @param bytesRead the stored size of the input
 * @param bytesWritten the size of the new data files
 * @param elapsed from the call until the output was published
 */
public record JobResult(
    long rowsRead,
    long rowsWritten,
    long rowsRejected,
    long rowsSkipped,
    int files,
    long bytesRead,
    long bytesWritten,
    Duration elapsed) {}
