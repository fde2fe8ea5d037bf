package dev.inlay.job.commit;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Every serial order that fits what has been seen so far. A command takes effect at one moment
 * between its start and its end: surely if it reported success, never if it reported failure, and
 * perhaps if it was killed.
 */
final class Model {
  enum Outcome {
    DONE,
    FAILED,
    UNKNOWN
  }

  /** A dataset, and the running commands that have yet to take effect on it. */
  private record World(State state, Set<UnaryOperator<State>> pending) {}

  private Set<World> worlds = Set.of(new World(State.ABSENT, Set.of()));

  void begin(UnaryOperator<State> command) {
    worlds =
        worlds.stream()
            .map(
                world ->
                    new World(
                        world.state,
                        Stream.concat(world.pending.stream(), Stream.of(command)).collect(toSet())))
            .collect(toSet());
  }

  void end(UnaryOperator<State> command, Outcome outcome) {
    keep(
        "the outcome " + outcome,
        world ->
            outcome == Outcome.UNKNOWN
                || world.pending.contains(command) == (outcome == Outcome.FAILED));
    worlds =
        worlds.stream()
            .map(world -> new World(world.state, without(world.pending, command)))
            .collect(toSet());
  }

  void seeRows(List<String> rows) {
    keep("the rows " + rows, world -> world.state.rows().equals(rows));
  }

  void seeRejects(List<String> rejects) {
    keep("the rejects " + rejects, world -> world.state.rejects().equals(rejects));
  }

  private void keep(String seen, Predicate<World> fits) {
    Set<World> possible = worlds.stream().flatMap(Model::futures).collect(toSet());
    worlds = possible.stream().filter(fits).collect(toSet());
    if (worlds.isEmpty()) {
      throw new AssertionError(
          "No serial order gives %s. Possible: %s"
              .formatted(seen, possible.stream().map(World::state).toList()));
    }
  }

  private static Stream<World> futures(World world) {
    return Stream.concat(
        Stream.of(world),
        world.pending.stream()
            .flatMap(
                next -> futures(new World(next.apply(world.state), without(world.pending, next)))));
  }

  private static <T> Set<T> without(Set<T> all, T one) {
    return all.stream().filter(each -> !each.equals(one)).collect(toSet());
  }
}
