package dev.inlay.remote;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** MinIO with one bucket. It is installed from conda-forge into the user's cache on first use. */
public final class LoopbackS3 implements AutoCloseable {
  public static final String BUCKET = "s3a://tables/";
  static final String SECRET = "only-for-tests";

  private static final String ADD_ON = "hadoop-aws|bundle|analyticsaccelerator-s3|commons-lang3";
  private static final String USER = "inlay";
  private static final String HOST = "127.0.0.1";
  private static final int STARTUP_POLLS = 600;

  private final Process server;
  private final Configuration conf = new Configuration(false);
  private final Path confFile;

  public LoopbackS3(Path folder) throws IOException, InterruptedException {
    Path data = folder.resolve("data");
    Files.createDirectories(data.resolve(URI.create(BUCKET).getHost()));
    String address = HOST + ":" + freePort();
    // Static keys, an endpoint and a region leave the SDK nothing to look for elsewhere.
    Map.of(
            "aws.credentials.provider",
            "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
            "access.key",
            USER,
            "secret.key",
            SECRET,
            "endpoint",
            "http://" + address,
            "endpoint.region",
            "us-east-1",
            "path.style.access",
            "true",
            "connection.ssl.enabled",
            "false",
            "buffer.dir",
            folder.resolve("buffer").toString())
        .forEach((key, value) -> conf.set("fs.s3a." + key, value));
    confFile = folder.resolve("s3.xml");
    try (OutputStream out = Files.newOutputStream(confFile)) {
      conf.writeXml(out);
    }

    Path log = folder.resolve("minio.log");
    ProcessBuilder minio =
        new ProcessBuilder(install().toString(), "server", data.toString(), "--address", address);
    minio.command().addAll(List.of("--certs-dir", folder.resolve("certs").toString()));
    minio.environment().keySet().removeIf(name -> name.startsWith("MINIO_"));
    minio.environment().putAll(Map.of("MINIO_ROOT_USER", USER, "MINIO_ROOT_PASSWORD", SECRET));
    for (String feature : List.of("MINIO_UPDATE", "MINIO_BROWSER", "MINIO_CALLHOME_ENABLE")) {
      minio.environment().put(feature, "off");
    }
    server = minio.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    for (int polls = 0; !isReady(address); polls++) {
      if (!server.isAlive() || polls == STARTUP_POLLS) {
        close();
        throw new IOException("MinIO did not start: " + Files.readString(log));
      }
      Thread.sleep(100);
    }
  }

  /** Runs bin/inlay with the add-on and this server's settings. */
  Run inlay(String command, Object... arguments) throws IOException, InterruptedException {
    return inlayWith(ADD_ON, command, arguments);
  }

  /** The same with only the jars whose artifacts match a pattern. */
  Run inlayWith(String artifacts, String command, Object... arguments)
      throws IOException, InterruptedException {
    return Run.of(
        Map.of("INLAY_CLASSPATH", jars(artifacts)),
        List.of(Run.INLAY, command, "-conf", confFile.toString()),
        arguments);
  }

  /** The class path of the S3 libraries. */
  public static String addOn() {
    return jars(ADD_ON);
  }

  /** This server's settings, for {@code -conf}. */
  public Path confFile() {
    return confFile;
  }

  private static String jars(String artifacts) {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> new File(jar).getName().matches("(" + artifacts + ")-[0-9].*"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** The bucket as another program sees it. */
  public FileSystem connect() throws IOException {
    Configuration all = new Configuration();
    all.addResource(confFile.toUri().toURL());
    return FileSystem.newInstance(URI.create(BUCKET), all);
  }

  @Override
  public void close() throws InterruptedException {
    server.destroyForcibly().waitFor();
  }

  private static Path install() throws IOException, InterruptedException {
    String cache =
        System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
    Path prefix = Path.of(cache, "inlay", "minio");
    Path program = prefix.resolve("bin/minio");
    if (!Files.isExecutable(program)) {
      String script = "micromamba create -y -p \"$0\" -c conda-forge minio-server";
      Run run = Run.of(Map.of(), List.of("sh", "-c", script), prefix);
      assertThat(run.status())
          .as("The S3 tests need micromamba, or else MinIO at %s. %s", program, run.err())
          .isZero();
    }
    return program;
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getByName(HOST))) {
      return socket.getLocalPort();
    }
  }

  private static boolean isReady(String address) {
    try {
      URI health = URI.create("http://" + address + "/minio/health/cluster");
      return ((HttpURLConnection) health.toURL().openConnection(Proxy.NO_PROXY)).getResponseCode()
          == HttpURLConnection.HTTP_OK;
    } catch (IOException notListeningYet) {
      return false;
    }
  }
}
