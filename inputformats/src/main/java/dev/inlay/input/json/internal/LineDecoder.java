package dev.inlay.input.json.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.inlay.input.internal.cells.CellOptions;
import dev.inlay.input.internal.cells.Excerpt;
import dev.inlay.input.internal.cells.TextColumn.Shortcut;
import dev.inlay.input.internal.infer.InheritedType;
import dev.inlay.input.internal.infer.SamplePlaces;
import dev.inlay.input.internal.infer.TypeOrigin;
import dev.inlay.input.internal.reader.Doubts;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.ReplanException;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.text.LineReader;
import dev.inlay.internal.value.JsonGuard;
import dev.inlay.internal.value.JsonText;
import dev.inlay.internal.value.JsonValues;
import dev.inlay.internal.value.Spelling;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Tuple;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes rows of JSON objects, and asks for a wider plan at one that the sample did not foresee. */
final class LineDecoder implements LineReader.Decoder {
  /** Making a shortcut takes longer than parsing a line. */
  private static final int LINES_BETWEEN_SHORTCUTS = 256;

  /** What to do with the values of one name. */
  private static final class Member {
    final String name;
    final JsonColumns.Source source;
    final int position;
    final @Nullable JsonValues values;

    /** The member that came next in the latest line, as it mostly will again. */
    @Nullable Member follower;

    long latestLine;

    Member(String name, JsonColumns.Source source, int position, @Nullable JsonValues values) {
      this.name = name;
      this.source = source;
      this.position = position;
      this.values = values;
    }
  }

  final Doubts doubts = new Doubts();
  private final InputFile file;
  private final ReadOptions options;
  private final String settled;
  private final Schema schema;
  private final Schema wanted;
  private final Spelling spelling;
  private final JsonText text;
  private final Map<String, Member> members = new HashMap<>();
  private final List<Member> byPosition;
  private final int[] required;
  private final boolean ignoresOtherNames;
  private @Nullable Member first;
  private final boolean mayBePlain;
  private @Nullable PlainLines plain;

  /** Those that went to the parser. */
  private long lines;

  LineDecoder(InputFile file, String settled, Schema wanted, ReadOptions options) {
    this.file = file;
    this.wanted = wanted;
    this.options = options;
    this.settled = settled;
    text = new JsonText(options.get(CellOptions.NULL));
    JsonColumns columns = new JsonColumns(Shape.decode(settled), options);
    schema = columns.schema();
    spelling = Survey.spelling(options);
    Map<String, Integer> positions = new HashMap<>();
    wanted.names().forEach(name -> positions.put(name, positions.size()));
    byPosition = new ArrayList<>();
    columns
        .byKey()
        .forEach(
            (name, source) -> {
              int position = positions.getOrDefault(source.column().name(), -1);
              Type type = position < 0 ? Type.NULL : wanted.column(position).type();
              // Beside files of another format, the column may be wider than these lines make it.
              JsonGuard guard =
                  type.equals(source.column().type())
                      ? source.guard(spelling, doubts)
                      : JsonGuard.NONE;
              byPosition.add(
                  new Member(
                      name,
                      source,
                      position,
                      position < 0 ? null : new JsonValues(type, text, spelling, guard, true)));
            });
    byPosition.forEach(member -> members.put(member.name, member));
    required =
        IntStream.range(0, wanted.size()).filter(at -> !wanted.column(at).nullable()).toArray();
    mayBePlain =
        options.get(CellOptions.NULL).isEmpty()
            && options.get(CellOptions.COMMENT).isEmpty()
            && wanted.columns().stream()
                .noneMatch(
                    column -> column.type().kind().isNested() || column.type().kind() == Kind.JSON);
    ignoresOtherNames = !options.get(SharedOptions.COLUMNS).isEmpty();
  }

  @Override
  public boolean decode(LineReader line, Tuple row) throws IOException {
    try (JsonParser json = Survey.open(line, text)) {
      if (json == null) {
        return false;
      }
      row.clear();
      readMembers(json, line, row);
      Survey.requireEnd(json);
    } catch (JsonProcessingException e) {
      throw Survey.fault(e);
    }
    if (mayBePlain && lines % LINES_BETWEEN_SHORTCUTS == 1) {
      plain = shortcut();
    }
    for (int position : required) {
      if (row.isNull(position)) {
        throw new BadRecordException(
            position + 1,
            "Column \"%s\" has no value, but is declared not null."
                .formatted(row.column(position).name()));
      }
    }
    return true;
  }

  /** A faster way to read the lines that come next, if there is one. */
  @Nullable PlainLines plain() {
    return plain;
  }

  private Shortcut shortcutOf(Member member) {
    Type type = member.source.column().type();
    if (member.position < 0 || wanted.column(member.position).type().kind() != type.kind()) {
      return Shortcut.NONE;
    }
    Shape inferred = member.source.inferred();
    boolean mayStopBeingText =
        type.kind() == Kind.STRING && inferred != null && !inferred.isTextForGood();
    return mayStopBeingText ? Shortcut.NONE : Shortcut.of(type, spelling);
  }

  /** For lines with the members of the latest. */
  private @Nullable PlainLines shortcut() {
    Set<Member> order = new LinkedHashSet<>();
    for (Member member = first;
        member != null && member.latestLine == lines && order.add(member); ) {
      member = member.follower;
    }
    boolean isFlat =
        order.stream()
            .map(member -> member.source.column().type().kind())
            .noneMatch(kind -> kind.isNested() || kind == Kind.JSON);
    return order.isEmpty() || !isFlat
        ? null
        : new PlainLines(
            order.stream()
                .map(
                    member ->
                        new PlainLines.Member(
                            member.name, member.values, member.position, shortcutOf(member)))
                .toList(),
            wanted);
  }

  private void readMembers(JsonParser json, LineReader line, Tuple row) throws IOException {
    lines++;
    Member before = null;
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      Member member = before == null ? first : before.follower;
      if (member == null || !member.name.equals(name)) {
        member = find(name, line);
        if (before == null) {
          first = member;
        } else {
          before.follower = member;
        }
      }
      json.nextToken();
      if (member == null || member.values == null) {
        json.skipChildren();
      } else if (member.latestLine == lines || !member.values.read(json, row, member.position)) {
        throw misfit(member, name, line);
      }
      if (member != null) {
        member.latestLine = lines;
        before = member;
      }
    }
  }

  private @Nullable Member find(String name, LineReader line) throws IOException {
    Member member = members.get(name);
    int inAnotherCase = member != null ? -1 : schema.find(name);
    if (inAnotherCase >= 0 && options.find(SharedOptions.SCHEMA).isPresent()) {
      return byPosition.get(inAnotherCase);
    }
    if (member == null && !ignoresOtherNames) {
      throw misfit(null, name, line);
    }
    return member;
  }

  private IOException misfit(@Nullable Member member, String name, LineReader line)
      throws IOException {
    Survey survey = new Survey(options);
    survey.rows.mergeRow(survey.of(line));
    Shape all = Shape.decode(settled);
    all.mergeRow(Shape.decode(survey.rows.encode(false)));
    if (new JsonColumns(all, options).schema().equals(schema)) {
      return member == null
          ? new BadRecordException(
              1,
              "The line has %s, which the schema lacks. Choose the columns to read with InputBuilder.columns()."
                  .formatted(Excerpt.of(name)))
          : new BadRecordException(
              member.position + 1,
              "Column \"%s\" has a value that is not of type %s, in %s. %s"
                  .formatted(
                      name,
                      member.source.column().type(),
                      Excerpt.of(line.text()),
                      member.source.origin() == TypeOrigin.DECLARED
                          ? "Give another type with InputBuilder.type()."
                          : InheritedType.WIDEN_FIRST));
    }
    String example = Excerpt.of(line.text());
    // One more attempt should do, so gather all that the rest of the part has to tell.
    survey.read(line, options.isSampling() ? SamplePlaces.BYTES_FROM_A_PLACE : Long.MAX_VALUE);
    String finding = survey.rows.encode(true);
    all.mergeRow(survey.rows);
    JsonColumns.Source wider = new JsonColumns(all, options).byKey().get(name);
    return ReplanException.typesTooNarrow(
        file,
        finding,
        "%s: The sample did not foresee %s in the line %s. Add %s to inlay.input.types."
            .formatted(file, Excerpt.of(name), example, wider == null ? name : wider.column()));
  }
}
