package dev.inlay.job.commit;

import java.util.List;
import java.util.stream.Stream;

/**
 * A dataset in the model.
 *
 * @param appends the names of those whose rows it has
 */
record State(List<String> rows, List<String> rejects, List<String> appends) {
  static final State ABSENT = new State(List.of(), List.of(), List.of());

  State {
    rows = rows.stream().sorted().toList();
    rejects = rejects.stream().sorted().toList();
  }

  State plus(State other) {
    return new State(
        join(rows, other.rows), join(rejects, other.rejects), join(appends, other.appends));
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
