package dev.inlay.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.spi.ToolProvider;
import org.apache.hadoop.minikdc.MiniKdc;

/**
 * A realm on loopback, and what secures a {@link Cluster} with it. The tests' own JVM does not log
 * in, so it reaches that cluster only through {@code bin/single-node}.
 */
final class Kerberos implements AutoCloseable {
  private static final String USER = "hadoop";
  private static final String DAEMONS = USER + "/localhost";
  private static final String WEB = "HTTP/localhost";
  private static final String KRB5_CONF = "java.security.krb5.conf";

  private final MiniKdc kdc;
  private final Path keytab;
  private final Path settings;

  /** Takes the folder that the cluster will have. */
  Kerberos(Path folder) throws Exception {
    Properties properties = MiniKdc.createConf();
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      properties.setProperty(MiniKdc.KDC_PORT, String.valueOf(free.getLocalPort()));
    }
    properties.setProperty(MiniKdc.KDC_BIND_ADDRESS, "127.0.0.1");
    properties.setProperty(MiniKdc.ORG_NAME, "INLAY");
    properties.setProperty(MiniKdc.ORG_DOMAIN, "TEST");
    kdc = new MiniKdc(properties, folder.toFile());
    kdc.start();
    keytab = folder.resolve("all.keytab");
    kdc.createPrincipal(keytab.toFile(), USER, DAEMONS, WEB);
    settings =
        Files.writeString(
            folder.resolve("krb5.conf"),
            """
            [libdefaults]
            default_realm = %1$s
            udp_preference_limit = 1
            dns_lookup_kdc = false
            dns_lookup_realm = false
            [realms]
            %1$s = {
              kdc = 127.0.0.1:%2$d
            }
            """
                .formatted(kdc.getRealm(), kdc.getPort()));
    // The configuration comes before Hadoop's jars on the class path.
    Path standIns = folder.resolve("conf");
    Path source = Project.ROOT.resolve("src/cluster-tests/src/test/stand-ins/SecureIOUtils.java");
    String[] arguments = {"-proc:none", "-d", standIns.toString(), source.toString()};
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  /** For the site files. */
  Map<String, String> keys() {
    Map<String, String> keys = new HashMap<>();
    keys.put("hadoop.security.authentication", "kerberos");
    keys.put("hadoop.user.group.static.mapping.overrides", USER + "=" + USER);
    keys.put("dfs.block.access.token.enable", "true");
    keys.put("dfs.data.transfer.protection", "authentication");
    // Or the data node would want HTTPS for its pages.
    keys.put("ignore.secure.ports.for.testing", "true");
    for (String daemon : List.of("dfs.namenode", "dfs.datanode")) {
      keys.put(daemon + ".kerberos.principal", principal(DAEMONS));
      keys.put(daemon + ".keytab.file", keytab.toString());
    }
    for (String daemon :
        List.of("yarn.resourcemanager", "yarn.nodemanager", "mapreduce.jobhistory")) {
      keys.put(daemon + ".principal", principal(DAEMONS));
      keys.put(daemon + ".keytab", keytab.toString());
    }
    keys.put("dfs.web.authentication.kerberos.principal", principal(WEB));
    keys.put("dfs.web.authentication.kerberos.keytab", keytab.toString());
    return keys;
  }

  /** For daemons and clients. Containers inherit only the first, so they have no ticket. */
  Map<String, String> environment() {
    return Map.of(
        "JAVA_TOOL_OPTIONS", "%s -D%s=%s".formatted(Program.LIGHT_JVM, KRB5_CONF, settings),
        "KRB5PRINCIPAL", principal(USER),
        "KRB5KEYTAB", keytab.toString());
  }

  @Override
  public void close() {
    kdc.stop();
    System.clearProperty(KRB5_CONF);
  }

  private String principal(String name) {
    return name + "@" + kdc.getRealm();
  }
}
