package dev.inlay.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The launcher writes through Iceberg's REST protocol, to Iceberg's own handlers over a folder. */
public class RestCatalogIT {
  private static final Namespace SHOP = Namespace.of("shop");
  private static final TableIdentifier SALES = TableIdentifier.of(SHOP, "sales");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final ObjectMapper json =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
          .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  private final JdbcCatalog catalog = new JdbcCatalog();

  @Test
  public void aTableIsCreatedAndAppendedTo() throws Exception {
    RESTSerializers.registerAll(json);
    catalog.setConf(new Configuration());
    catalog.initialize(
        "rest",
        Map.of(
            "uri", "jdbc:sqlite:" + folder.newFile(), "warehouse", folder.newFolder().toString()));
    catalog.createNamespace(SHOP);
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/v1/", this::serve);
    server.start();
    try (catalog) {
      Path landing = folder.newFolder().toPath();
      for (int night = 1; night <= 2; night++) {
        Files.writeString(landing.resolve(night + ".csv"), "id,day\n" + night + ",2024-03-01\n");
        Process load =
            new ProcessBuilder(
                    "../bin/inlay",
                    "import",
                    landing.toString(),
                    "--table=shop.sales",
                    "--incremental",
                    "--index=id",
                    "--partition-by=day",
                    "-D",
                    "inlay.catalog.type=rest",
                    "-D",
                    "inlay.catalog.uri=http://127.0.0.1:" + server.getAddress().getPort())
                .redirectErrorStream(true)
                .start();
        String said = new String(load.getInputStream().readAllBytes(), UTF_8);
        assertThat(load.waitFor()).as(said).isZero();
      }
      Table table = catalog.loadTable(SALES);
      assertThat(table.sortOrder().isSorted()).isTrue();
      assertThat(IcebergGenerics.read(table).build())
          .extracting(row -> row.getField("id"))
          .containsExactlyInAnyOrder(1L, 2L);
    } finally {
      server.stop(0);
    }
  }

  private void serve(HttpExchange exchange) throws IOException {
    Object answer;
    int status = 200;
    try {
      answer = answer(exchange);
    } catch (NoSuchTableException e) {
      status = 404;
      answer =
          ErrorResponse.builder()
              .responseCode(status)
              .withType("NoSuchTableException")
              .withMessage("None.")
              .build();
    }
    byte[] body = json.writeValueAsBytes(answer);
    exchange.sendResponseHeaders(status, body.length);
    try (exchange) {
      exchange.getResponseBody().write(body);
    }
  }

  private Object answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    if (path.endsWith("/config") || path.endsWith("/metrics")) {
      return ConfigResponse.builder().build();
    }
    if (path.endsWith("/tables")) {
      return CatalogHandlers.stageTableCreate(
          catalog, SHOP, json.readValue(exchange.getRequestBody(), CreateTableRequest.class));
    }
    return exchange.getRequestMethod().equals("GET")
        ? CatalogHandlers.loadTable(catalog, SALES, RESTCatalogProperties.SnapshotMode.ALL)
        : CatalogHandlers.updateTable(
            catalog, SALES, json.readValue(exchange.getRequestBody(), UpdateTableRequest.class));
  }
}
