package dev.inlay.sky.internal.layout;

import dev.inlay.internal.table.hats.CatalogFiles;
import dev.inlay.tuple.Schema;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Which of a catalog's properties describe its files, and which its contents. */
public final class CatalogProperties {
  public static final String NAME = "obs_collection";
  public static final String DEFAULT_COLUMNS = "hats_cols_default";
  public static final String INDEX_COLUMN = "hats_index_column";

  private static final Pattern OF_FILES =
      Pattern.compile(
          "dataproduct_type|moc_sky_fraction|(all|default)_(margins?|index(es)?)"
              + "|hats_(nrows|col_(ra|dec|healpix.*|assn.*)|npix_suffix|order|estsize|max_(rows|bytes)|skymap.*|cols_sort|primary_table_url|margin_threshold|index_.*|assn_.*)");

  /** A user may set these, but they do not pass to a catalog that is made of this one. */
  private static final Pattern OF_MAKING =
      Pattern.compile("hats_(builder|creation_date|release_date|version)");

  private CatalogProperties() {}

  public static boolean describesFiles(String key) {
    return OF_FILES.matcher(key).matches();
  }

  /** What a catalog of these columns keeps of the one that it is made of. */
  public static Map<String, String> inherited(Map<String, String> source, Schema columns) {
    Map<String, String> kept = new LinkedHashMap<>(source);
    kept.keySet().removeIf(key -> describesFiles(key) || OF_MAKING.matcher(key).matches());
    kept.computeIfPresent(
        DEFAULT_COLUMNS,
        (key, names) ->
            CatalogFiles.words(names).stream()
                .filter(columns.names()::contains)
                .reduce((a, b) -> a + " " + b)
                .orElse(null));
    return kept;
  }

  /** The user's properties, with the default columns spelled as the catalog has them. */
  public static Map<String, String> checked(Map<String, String> given, Schema columns) {
    Map<String, String> checked = new LinkedHashMap<>(given);
    checked.computeIfPresent(
        DEFAULT_COLUMNS,
        (key, names) -> String.join(" ", columns.select(CatalogFiles.words(names)).names()));
    return checked;
  }
}
