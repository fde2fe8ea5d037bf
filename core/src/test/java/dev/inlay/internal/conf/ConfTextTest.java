package dev.inlay.internal.conf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.Test;

public class ConfTextTest {
  private static final String[] PIECES = {
    "a",
    " ",
    "\t",
    "\r\n",
    "\0",
    ",",
    "$",
    "{",
    "}",
    "${user.name}",
    "\\",
    "u",
    "u0041",
    "\\u{}",
    "<&]]>",
    "é",
    "😀",
    "\ud800",
    "\uffff",
    "\u0085",
    "\u2003",
    "\u2028"
  };

  @Test
  public void anyTextSurvivesTheJobFile() throws IOException {
    Random random = new Random(1);
    Configuration conf = new Configuration(false);
    List<List<String>> lists = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      List<String> list =
          Stream.generate(
                  () ->
                      random
                          .ints(random.nextInt(4), 0, PIECES.length)
                          .mapToObj(piece -> PIECES[piece])
                          .collect(Collectors.joining()))
              .limit(random.nextInt(3))
              .toList();
      lists.add(list);
      ConfText.setList(conf, "list" + i, list);
      ConfText.set(conf, "text" + i, String.join("", list));
    }
    ByteArrayOutputStream xml = new ByteArrayOutputStream();
    conf.writeXml(xml);
    Configuration read = new Configuration(false);
    read.addResource(new ByteArrayInputStream(xml.toByteArray()));
    for (int i = 0; i < lists.size(); i++) {
      assertThat(ConfText.getList(read, "list" + i)).isEqualTo(lists.get(i));
      assertThat(ConfText.get(read, "text" + i)).isEqualTo(String.join("", lists.get(i)));
    }
  }

  @Test
  public void valuesTypedByHandNeedNoEscapes() {
    assertThat(ConfText.unescapeList("g mag, \\N ,C:\\users"))
        .containsExactly("g mag", "\\N", "C:\\users");
  }
}
