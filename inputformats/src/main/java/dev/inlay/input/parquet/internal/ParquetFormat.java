package dev.inlay.input.parquet.internal;

import dev.inlay.input.internal.astropy.MaskingReader;
import dev.inlay.input.internal.options.RangeOption;
import dev.inlay.input.internal.reader.FirstBytes;
import dev.inlay.input.spi.FilePart;
import dev.inlay.input.spi.Format;
import dev.inlay.input.spi.InputFile;
import dev.inlay.input.spi.Option;
import dev.inlay.input.spi.ReadOptions;
import dev.inlay.input.spi.RowReader;
import dev.inlay.input.spi.SharedOptions;
import dev.inlay.input.spi.Splitting;
import dev.inlay.tuple.Schema;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;

/** Parquet files, split by row group. */
public final class ParquetFormat implements Format {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public List<String> extensions() {
    return List.of("parquet", "parq", "pq");
  }

  @Override
  public boolean recognises(byte[] firstBytes) {
    return FirstBytes.match(firstBytes, "PAR[1E].{0,60}?[\\x00\\x15]");
  }

  @Override
  public List<Option<?>> options() {
    return List.of(SharedOptions.MAX_RECORD_SIZE);
  }

  @Override
  public Schema schema(InputFile file, ReadOptions options) throws IOException {
    try (ParquetFile parquet = new ParquetFile(file, options.configuration())) {
      return new FileSchema(parquet.footer(false), options).schema();
    }
  }

  @Override
  public RowReader open(FilePart part, Schema columns, ReadOptions options) throws IOException {
    ParquetFile parquet = new ParquetFile(part.file(), options.configuration());
    try {
      FileMetaData footer = parquet.footer(true);
      FileSchema schema = new FileSchema(footer, options);
      Map<String, String> masks = schema.masks();
      // Statistics cover the values that a mask hides.
      ReadOptions own = masks.isEmpty() ? options : RangeOption.remove(options);
      return MaskingReader.open(
          columns,
          schema.schema(),
          masks,
          stored -> new ParquetRowReader(parquet, footer, schema, part, stored, own));
    } catch (IOException | RuntimeException e) {
      parquet.close();
      throw e;
    }
  }

  /** A suffix such as .gz on a Parquet file names the codec of its pages. */
  @Override
  public boolean splitsCompressed() {
    return true;
  }

  @Override
  public Splitting splitting(InputFile file, ReadOptions options) {
    return Splitting.BLOCKS;
  }

  @Override
  public Map<String, String> describe(InputFile file, ReadOptions options) throws IOException {
    try (ParquetFile parquet = new ParquetFile(file, options.configuration())) {
      FileMetaData footer = parquet.footer(true);
      Map<String, String> facts = new LinkedHashMap<>();
      facts.put("rows", "" + footer.row_groups.stream().mapToLong(group -> group.num_rows).sum());
      facts.put("row groups", String.valueOf(footer.row_groups.size()));
      footer.row_groups.stream()
          .flatMap(group -> group.columns.stream())
          .filter(chunk -> chunk.meta_data != null)
          .map(chunk -> chunk.meta_data.codec.name().toLowerCase(Locale.ROOT))
          .distinct()
          .forEach(codec -> facts.merge("compression", codec, (a, b) -> a + ", " + b));
      footer.row_groups.stream()
          .flatMap(group -> group.columns.stream())
          .filter(chunk -> chunk.meta_data != null)
          .flatMap(chunk -> chunk.meta_data.encodings.stream())
          .map(encoding -> String.valueOf(encoding).toLowerCase(Locale.ROOT))
          .filter(name -> name.startsWith("delta") || name.equals("byte_stream_split"))
          .distinct()
          .forEach(name -> facts.merge("compact encodings", name, (a, b) -> a + ", " + b));
      if (footer.isSetCreated_by()) {
        facts.put("written by", footer.created_by);
      }
      if (footer.isSetKey_value_metadata()
          && footer.key_value_metadata.stream()
              .anyMatch(note -> note.key.equals("inlay.arrow-types"))) {
        facts.put("Arrow types", "those of the dataset that it was appended to");
      }
      return facts;
    }
  }
}
