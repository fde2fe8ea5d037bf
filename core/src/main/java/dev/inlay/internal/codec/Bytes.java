package dev.inlay.internal.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Whole numbers read from and written to byte arrays at any offset, in one access each. */
public final class Bytes {
  private static final VarHandle LONG_LE = view(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT_LE = view(int[].class, ByteOrder.LITTLE_ENDIAN);

  private Bytes() {}

  private static VarHandle view(Class<?> arrayType, ByteOrder order) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, order);
  }

  public static long longLe(byte[] bytes, int at) {
    return (long) LONG_LE.get(bytes, at);
  }

  public static long longBe(byte[] bytes, int at) {
    return Long.reverseBytes(longLe(bytes, at));
  }

  public static int intLe(byte[] bytes, int at) {
    return (int) INT_LE.get(bytes, at);
  }

  public static int intBe(byte[] bytes, int at) {
    return Integer.reverseBytes(intLe(bytes, at));
  }

  public static void putLongLe(byte[] bytes, int at, long value) {
    LONG_LE.set(bytes, at, value);
  }

  public static void putIntLe(byte[] bytes, int at, int value) {
    INT_LE.set(bytes, at, value);
  }

  /** A big-endian two's complement number that fits 64 bits; any further bytes are sign only. */
  public static long twosComplement(byte[] bytes, int at, int length) {
    long value = length > 0 && bytes[at] < 0 ? -1 : 0;
    for (int i = 0; i < length; i++) {
      value = value << Byte.SIZE | (bytes[at + i] & 0xFF);
    }
    return value;
  }
}
