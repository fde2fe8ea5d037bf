package dev.inlay.dataset.internal.rows;

import dev.inlay.error.UsageException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;

/** A user's function or argument, as it was when the step was made. */
public record SerializedValue(String id, Blob serialized) implements Serializable {
  /**
   * The classes in each live instance, by its id. A task in this process finds here those that its
   * class path lacks, as under JShell.
   */
  private static final Map<String, Set<Class<?>>> CLASSES =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Serializes a value, or refuses it in a sentence that starts with {@code subject}. */
  public static SerializedValue of(Object value, String subject) {
    Set<Class<?>> classes = new HashSet<>();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          @Override
          protected void annotateClass(Class<?> type) {
            classes.add(type);
          }
        }) {
      out.writeObject(value);
    } catch (NotSerializableException e) {
      throw new UsageException(
          "%s cannot be sent to the tasks: it holds a %s, which is not Serializable. A lambda that uses a field, and an inner class, hold the object around them; copy what they need into local variables."
              .formatted(subject, e.getMessage()),
          e);
    } catch (IOException e) {
      throw new UsageException(subject + " cannot be sent to the tasks: " + e, e);
    }
    SerializedValue serialized =
        new SerializedValue(UUID.randomUUID().toString(), new Blob(bytes.toByteArray()));
    CLASSES.put(serialized.id, Set.copyOf(classes));
    return serialized;
  }

  /** The classes of the objects inside; known only in the process that made this. */
  public Set<Class<?>> classes() {
    return CLASSES.getOrDefault(id, Set.of());
  }

  Object unpack(ClassLoader loader) throws IOException {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(serialized.bytes())) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass wanted)
              throws ClassNotFoundException, IOException {
            for (Class<?> known : classes()) {
              if (known.getName().equals(wanted.getName())) {
                return known;
              }
            }
            try {
              return Class.forName(wanted.getName(), false, loader);
            } catch (ClassNotFoundException perhapsPrimitive) {
              return super.resolveClass(wanted);
            }
          }
        }) {
      return in.readObject();
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw new UsageException(
          "A function needs %s, which the task lacks. Add its jar with -libjars."
              .formatted(e.getMessage()),
          e);
    }
  }
}
