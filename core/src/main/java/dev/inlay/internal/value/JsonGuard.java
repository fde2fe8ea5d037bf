package dev.inlay.internal.value;

import com.fasterxml.jackson.core.JsonToken;
import org.jspecify.annotations.Nullable;

/** Holds the values at one place of a JSON document to more than their type's parser does. */
public interface JsonGuard {
  /** Lets the parser decide. */
  JsonGuard NONE = (token, text, from, to) -> true;

  /** Takes a plain value or one of type json, by its first token and its text. */
  boolean admits(JsonToken token, byte[] text, int from, int to);

  /** The guard for an object's member; or with null, for an array's elements and a map's values. */
  default JsonGuard inside(@Nullable String name) {
    return NONE;
  }
}
