package dev.inlay.sky.internal.layout;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** A picture of up to 256 colours. It does without java.desktop, which servers often lack. */
final class Canvas {
  private static final long PNG_SIGNATURE = 0x89504E470D0A1A0AL;
  private static final int INDEXED_COLOUR = 3;
  private static final int DOT = 2;
  private static final int LETTER_WIDTH = 6 * DOT;
  private static final String LETTERS = "0123456789.-+°ACDEFGILNOPQRSTUWX";

  /** Seven rows of five dots for each letter, a row to a digit of base 32. */
  private static final String[] SHAPES = {
    "ehjlphe", "4c4444e", "eh1248v", "v2421he", "26aiv22", "vgu11he", "68guhhe", "v124888",
    "ehhehhe", "ehhf12c", "00000cc", "000v000", "044v440", "ciic000", "ehhvhhh", "ehggghe",
    "uhhhhhu", "vgguggv", "vgguggg", "ehgnhhf", "e44444e", "ggggggv", "hhpljhh", "ehhhhhe",
    "uhhuggg", "ehhhlid", "uhhukih", "fgge11u", "v444444", "hhhhhhe", "hhhllla", "hha4ahh"
  };

  private final int width;
  private final int height;
  private final int[] palette;

  /** Each row starts with a zero, which tells PNG that it is not filtered. */
  private final byte[] rows;

  /** Filled with the first of the palette's RGB colours. */
  Canvas(int width, int height, int[] palette) {
    this.width = width;
    this.height = height;
    this.palette = palette;
    rows = new byte[(width + 1) * height];
  }

  void fill(int left, int top, int across, int down, int colour) {
    for (int y = top; y < top + down; y++) {
      int start = y * (width + 1) + 1 + left;
      Arrays.fill(rows, start, start + across, (byte) colour);
    }
  }

  /** Centres a line of text on {@code middle}. Letters that there is no shape for are blank. */
  void print(String text, int middle, int top, int colour) {
    int left = middle - text.length() * LETTER_WIDTH / 2;
    for (int i = 0; i < text.length(); i++, left += LETTER_WIDTH) {
      int letter = LETTERS.indexOf(text.charAt(i));
      for (int dot = 0; letter >= 0 && dot < 35; dot++) {
        if ((Character.digit(SHAPES[letter].charAt(dot / 5), 32) & (16 >> (dot % 5))) != 0) {
          fill(left + dot % 5 * DOT, top + dot / 5 * DOT, DOT, DOT, colour);
        }
      }
    }
  }

  byte[] toPng() {
    ByteBuffer colours = ByteBuffer.allocate(3 * palette.length);
    for (int rgb : palette) {
      colours.put((byte) (rgb >> 16)).putShort((short) rgb);
    }
    ByteBuffer header = ByteBuffer.allocate(13).putInt(width).putInt(height);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(PNG_SIGNATURE).array());
    file.writeBytes(chunk("IHDR", header.put((byte) Byte.SIZE).put((byte) INDEXED_COLOUR).array()));
    file.writeBytes(chunk("PLTE", colours.array()));
    file.writeBytes(chunk("IDAT", deflatedRows()));
    file.writeBytes(chunk("IEND", new byte[0]));
    return file.toByteArray();
  }

  private byte[] deflatedRows() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(bytes)) {
      out.write(rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static byte[] chunk(String type, byte[] data) {
    ByteBuffer chunk = ByteBuffer.allocate(data.length + 3 * Integer.BYTES);
    chunk.putInt(data.length).put(type.getBytes(US_ASCII)).put(data);
    CRC32 checksum = new CRC32();
    checksum.update(chunk.array(), Integer.BYTES, Integer.BYTES + data.length);
    return chunk.putInt((int) checksum.getValue()).array();
  }
}
