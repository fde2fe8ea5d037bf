import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes a jar of the signatures that users of some jars can see: {@code Signatures OUT JAR...}.
 *
 * <p>What a public class inherits from a hidden one becomes its own. The hidden class is then free
 * to move or go, while its methods are still held.
 */
final class Signatures {
  private static final int VISIBLE = ACC_PUBLIC | ACC_PROTECTED;
  private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final Map<String, ClassNode> classes = new TreeMap<>();

  public static void main(String[] args) throws IOException {
    Signatures signatures = new Signatures();
    for (String jar : List.of(args).subList(1, args.length)) {
      signatures.read(jar);
    }
    signatures.write(Path.of(args[0]));
  }

  private void read(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".class")) {
          ClassNode type = new ClassNode();
          new ClassReader(zip.getInputStream(entry))
              .accept(type, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
          type.fields.removeIf(field -> (field.access & VISIBLE) == 0);
          type.methods.removeIf(method -> (method.access & VISIBLE) == 0);
          classes.put(type.name, type);
        }
      }
    }
  }

  private void write(Path jar) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (ClassNode type : classes.values()) {
        if (!isHidden(type.name)) {
          absorbHiddenSupertypes(type);
          type.innerClasses.removeIf(inner -> isHidden(inner.name));
          type.nestMembers = null;
          ClassWriter writer = new ClassWriter(0);
          type.accept(writer);
          ZipEntry entry = new ZipEntry(type.name + ".class");
          entry.setTimeLocal(FIXED_TIME);
          zip.putNextEntry(entry);
          zip.write(writer.toByteArray());
        }
      }
    }
  }

  private boolean isHidden(String name) {
    ClassNode type = classes.get(name);
    return type != null
        && (name.contains("/internal/")
            || (type.access & ACC_PUBLIC) == 0
            || (name.contains("$") && isHidden(name.substring(0, name.lastIndexOf('$')))));
  }

  private void absorbHiddenSupertypes(ClassNode type) {
    while (isHidden(type.superName)) {
      ClassNode parent = classes.get(type.superName);
      type.superName = parent.superName;
      absorb(type, parent);
    }
    for (int i = 0; i < type.interfaces.size(); ) {
      if (isHidden(type.interfaces.get(i))) {
        absorb(type, classes.get(type.interfaces.remove(i)));
      } else {
        i++;
      }
    }
  }

  private static void absorb(ClassNode type, ClassNode parent) {
    parent.interfaces.stream()
        .filter(name -> !type.interfaces.contains(name))
        .forEach(type.interfaces::add);
    type.fields.addAll(parent.fields);
    for (MethodNode inherited : parent.methods) {
      // The compiler's bridge to an inherited method would be passed over as synthetic.
      type.methods.removeIf(
          own -> same(own, inherited) && (own.access & (ACC_BRIDGE | ACC_SYNTHETIC)) != 0);
      if (!inherited.name.equals("<init>")
          && type.methods.stream().noneMatch(own -> same(own, inherited))) {
        type.methods.add(inherited);
      }
    }
  }

  private static boolean same(MethodNode a, MethodNode b) {
    return a.name.equals(b.name) && a.desc.equals(b.desc);
  }
}
