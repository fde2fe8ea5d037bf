package dev.inlay.dataset.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.dataset.RowPredicate;
import dev.inlay.dataset.internal.rows.SerializedValue;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Reference;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import org.apache.hadoop.conf.Configuration;
import org.junit.Test;

public class JarsTest {
  @Test
  public void aFolderOfClassesIsPackedAndAJarIsNamed() throws IOException {
    Configuration conf = new Configuration(false);
    RowPredicate lambda = row -> true;
    SerializedValue shipped = SerializedValue.of(lambda, "It");
    Set<Class<?>> classes = new HashSet<>(shipped.classes());
    classes.add(Test.class);
    Jars.add(classes, conf);
    List<String> entries = new ArrayList<>();
    assertThat(conf.getStrings("tmpjars")).hasSize(2);
    for (String jar : conf.getStrings("tmpjars")) {
      try (JarFile file = new JarFile(new File(URI.create(jar)))) {
        file.stream().forEach(entry -> entries.add(entry.getName()));
      }
    }
    assertThat(entries)
        .contains("dev/inlay/dataset/internal/run/JarsTest.class", "org/junit/Test.class");
    Reference.reachabilityFence(shipped);
  }
}
