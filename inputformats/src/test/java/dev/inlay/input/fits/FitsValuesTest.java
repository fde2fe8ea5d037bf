package dev.inlay.input.fits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.input.fits.internal.FitsFormat;
import dev.inlay.tuple.Schema;
import dev.inlay.tuple.Type;
import java.io.IOException;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class FitsValuesTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private FormatReading read(FitsBytes fits) throws IOException {
    return FormatReading.of(new FitsFormat(), folder.newFile(), fits.toArray());
  }

  private static FitsBytes binary(int width, int rows, int heap, String cards) {
    return FitsBytes.withEmptyPrimary().table("BINTABLE", width, rows, heap, cards);
  }

  private void assertCell(String cards, String hex, String type, String value) throws IOException {
    FormatReading file = read(binary(hex.replace(" ", "").length() / 2, 1, 0, cards).hex(hex));
    assertThat(file.schema().column(0).type()).isEqualTo(Type.parse(type));
    assertThat(file.rows()).containsExactly(value);
  }

  private List<String> ascii(String cards, String... cells) throws IOException {
    return read(FitsBytes.withEmptyPrimary()
            .table("TABLE", cells[0].length(), cells.length, 0, "TBCOL1=1;" + cards)
            .text(String.join("", cells)))
        .rows();
  }

  @Test
  public void theOtherSignConventionsStayExact() throws IOException {
    assertCell("TFORM1='B'", "ff", "uint8", "255");
    assertCell("TFORM1='B';TZERO1=-128", "00", "int8", "-128");
    assertCell("TFORM1='I';TZERO1=32768.0;TSCAL1=1.", "7fff", "uint16", "65535");
    assertCell("TFORM1='J';TZERO1=2.147483648D9", "80000000", "uint32", "0");
    String greatest = "7fffffffffffffff";
    assertCell("TFORM1='K';TZERO1=9223372036854775808", greatest, "uint64", "18446744073709551615");
    assertCell(
        "TFORM1='K';TZERO1=9.223372036854776E18", greatest, "uint64", "18446744073709551615");
  }

  @Test
  public void scalingGivesDoublesAndNullsAreMatchedBeforeIt() throws IOException {
    assertCell(
        "TFORM1='2I';TSCAL1=.5;TZERO1=1;TNULL1=3", "0003 0005", "list<double>", "[null,3.5]");
    assertCell("TFORM1='E';TSCAL1=2", "3fc00000", "double", "3.0");
    assertCell("TFORM1='J';TNULL1=-1 / none", "ffffffff", "int", "null");
    assertCell("TFORM1='E'", "ffffffff", "float", "NaN");
    assertCell(
        "TFORM1='C';TSCAL1=2;TZERO1=1",
        "3fc00000 3f800000",
        "struct<real:double,imag:double>",
        "{\"real\":4.0,\"imag\":2.0}");
  }

  @Test
  public void unsignedNullsAreStoredValuesUnlessAstropyPlainlyShiftedThem() throws IOException {
    String shorts = "TFORM1='2I';TZERO1=32768;TNULL1=";
    assertCell(shorts + 9, "0009 8009", "list<ushort>", "[null,9]");
    assertCell(shorts + 65535, "7fff ffff", "list<ushort>", "[null,32767]");
    assertCell(shorts + 16959, "c23f 423f", "list<ushort>", "[null,49727]");
    assertCell("TFORM1='B';TZERO1=-128;TNULL1=-1", "7f", "byte", "null");
    assertCell("TFORM1='J';TZERO1=2147483648;TNULL1=999999", "800f423f", "uint", "null");
    String longs = "TFORM1='K';TZERO1=9223372036854775808;TNULL1=";
    assertCell(longs + 999999, "80000000000f423f", "ulong", "null");
    assertCell(longs + "18446744073709551615", "7fffffffffffffff", "ulong", "null");
  }

  @Test
  public void logicalsAndBits() throws IOException {
    assertCell("TFORM1='3L'", "54 46 00", "list<boolean>", "[true,false,null]");
    assertCell("TFORM1='X'", "80", "list<boolean>", "[true]");
    assertCell(
        "TFORM1='9X'",
        "41 80",
        "list<boolean>",
        "[false,true,false,false,false,false,false,true,true]");
  }

  @Test
  public void dimensionsNestWithTheFirstAxisInnermost() throws IOException {
    assertCell(
        "TFORM1='7B';TDIM1='(3, 2)'", "01020304050607", "list<list<uint8>>", "[[1,2,3],[4,5,6]]");
    assertCell("TFORM1='2B';TDIM1='(3,2)'", "0102", "list<uint8>", "[1,2]");
    assertCell("TFORM1='6A';TDIM1='(3,2)'", "610062 632020", "list<string>", "[\"a\",\"c\"]");
    assertCell("TFORM1='3A';TDIM1='(2)'", "616263", "string", "ab");
  }

  @Test
  public void textEndsAtNulAndIsValidUtf8() throws IOException {
    assertCell("TFORM1='5A'", "20 61 20 00 ff", "string", " a");
    assertCell("TFORM1='3A'", "c3a9 20", "string", "é");
    FormatReading latin = read(binary(1, 2, 0, "TTYPE1='t';TFORM1='A'").text("éx"));
    assertThat(latin.rows().get(0))
        .startsWith("row 1, field 1: column \"t\"")
        .contains("InputBuilder.charset()");
    assertThat(latin.with("charset", "ISO-8859-1").rows()).containsExactly("é", "x");
  }

  @Test
  public void zeroRepeatsAreEmpty() throws IOException {
    assertThat(
            read(binary(1, 1, 0, "TFORM1='0J';TFORM2='0A';TFORM3='0PE';TFORM4='B'").hex("07"))
                .rows())
        .containsExactly("[]||[]|7");
  }

  @Test
  public void namesAreMadeUniqueAndLongValuesContinue() throws IOException {
    String cards =
        "TFORM1='B';TTYPE1='a';TFORM2='B';TTYPE2='a';TFORM3='B';TTYPE3='a_2';TFORM4='B';"
            + "TFORM5='B';TTYPE5='  ';TFORM6='B';TTYPE6='it''s &';CONTINUE  'a/b' / note;"
            + "TUNIT1='km/s' / speed;TCOMM1='How &';CONTINUE  'fast&';CONTINUE  ''";
    Schema schema = read(binary(6, 0, 0, cards)).schema();
    assertThat(schema.names()).containsExactly("a", "a_3", "a_2", "col4", "col5", "it's a/b");
    assertThat(schema.column(0).unit()).isEqualTo("km/s");
    assertThat(schema.column(0).description()).isEqualTo("How fast");
  }

  @Test
  public void descriptionsAlsoComeFromAstropysComments() throws IOException {
    String line = "- {name: v, datatype: uint8, description: " + "word ".repeat(8) + "end}";
    String cards =
        "TFORM1='B';TTYPE1='v';COMMENT --BEGIN-ASTROPY-SERIALIZED-COLUMNS--;COMMENT datatype:;"
            + "COMMENT %s\\;COMMENT %s;".formatted(line.substring(0, 70), line.substring(70))
            + "COMMENT --END-ASTROPY-SERIALIZED-COLUMNS--";
    assertThat(read(binary(1, 0, 0, cards)).schema().column(0).description())
        .isEqualTo("word ".repeat(8) + "end");
    assertThat(read(binary(1, 0, 0, cards.replace('}', '{'))).schema().column(0).description())
        .isEmpty();
  }

  @Test
  public void arraysInTheHeapMayShareBytesAndOneOutsideItIsABadRecord() throws IOException {
    FitsBytes fits =
        binary(24, 3, 6, "TFORM1='PA(3)';TFORM2='1QI';TNULL2=25376;THEAP=74")
            .hex("00000003 00000001 0000000000000002 0000000000000000")
            .hex("00000000 ffffffff 0000000000000002 0000000000000001")
            .hex("00000000 00000000 0000000000000000 0000000000000000")
            .hex("eeee 0061 6320");
    List<String> rows = read(fits).rows();
    assertThat(rows.get(0)).isEqualTo("ac|[97,null]");
    assertThat(rows.get(1)).startsWith("row 2, field 2").contains("outside the table's heap");
    assertThat(rows.get(2)).isEqualTo("|[]");
  }

  @Test
  public void asciiRealsAreFortrans() throws IOException {
    assertThat(
            ascii(
                "TFORM1='F7.2'",
                "  12345",
                "  1.5  ",
                "-1.5D+2",
                "  15d01",
                " 2.5-01",
                "      5",
                "   -INF",
                "       "))
        .containsExactly("123.45", "1.5", "-150.0", "1.5", "0.25", "0.05", "-Infinity", "NaN");
    assertThat(ascii("TFORM1='E4.0';TSCAL1=2;TNULL1=' '", "  1.", "    "))
        .containsExactly("2.0", "null");
    assertThat(ascii("TFORM1='E4.0'", "1.0f", "1..0", "1 0.", "   -", "1.E "))
        .allMatch(row -> row.contains("is not a number"));
  }

  @Test
  public void asciiIntegersAndText() throws IOException {
    assertThat(ascii("TFORM1='I3';TNULL1='*'", " +7", "-12", "  *", "   "))
        .containsExactly("7", "-12", "null", "0");
    assertThat(ascii("TFORM1='A3';TNULL1='-'", " a ", "-  ")).containsExactly(" a", "null");
    List<String> edges = ascii("TFORM1='I20'", "-9223372036854775808", " 9223372036854775808");
    assertThat(edges.get(0)).isEqualTo("-9223372036854775808");
    assertThat(edges.get(1)).contains("row 2", "\"9223372036854775808\" is not a 64-bit integer");
  }
}
