/**
 * For formats that have a record on each line: {@link dev.inlay.input.spi.text.LineFormat} finds
 * the lines, and {@link dev.inlay.input.spi.text.CellFormat} also infers and parses their values.
 */
@NullMarked
package dev.inlay.input.spi.text;

import org.jspecify.annotations.NullMarked;
