package dev.inlay.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.inlay.internal.value.ValueText;
import dev.inlay.job.JobResult;
import dev.inlay.job.internal.run.TableWrite;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The figures and warnings of one command, for programs. */
final class Report {

  private final List<JobResult> results = new ArrayList<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  void add(JobResult result) {
    results.add(result);
  }

  void addWarning(String warning) {
    warnings.add(warning);
  }

  List<JobResult> results() {
    return List.copyOf(results);
  }

  /** One line, with the sums over all that the command wrote. */
  void print(OutputStream out) throws IOException {
    JobResult all = results.stream().reduce(TableWrite.NOTHING, JobResult::plus);
    try (JsonGenerator json = ValueText.jsonGenerator(out)) {
      json.writeStartObject();
      json.writeNumberField("rows_read", all.rowsRead());
      json.writeNumberField("rows_written", all.rowsWritten());
      json.writeNumberField("rows_rejected", all.rowsRejected());
      json.writeNumberField("rows_skipped", all.rowsSkipped());
      json.writeNumberField("rows_filtered", all.rowsFiltered());
      json.writeNumberField("rows_superseded", all.rowsSuperseded());
      json.writeNumberField("rows_replaced", all.rowsReplaced());
      json.writeNumberField("files_read", all.filesRead());
      json.writeNumberField("files_written", all.files());
      json.writeNumberField("bytes_read", all.bytesRead());
      json.writeNumberField("bytes_written", all.bytesWritten());
      json.writeNumberField("seconds", all.elapsed().toMillis() / 1000.0);
      json.writeFieldName("warnings");
      json.writeArray(warnings.toArray(String[]::new), 0, warnings.size());
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }
}
