package dev.inlay.internal.fs.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;

/** A server on loopback that answers LIST and RETR as a test tells it to. */
final class ScriptedFtp implements Closeable {
  /** With null data the request is refused at once. With a null reply the server goes silent. */
  private record Answer(String data, String reply) {}

  private final Map<String, Answer> answers = new ConcurrentHashMap<>();
  private final ServerSocket listener = listen();

  ScriptedFtp() throws IOException {
    new Thread(this::accept).start();
  }

  private static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"));
  }

  Path path(String name) {
    return new Path("ftp", "127.0.0.1:" + listener.getLocalPort(), name);
  }

  void on(String request, String data, String reply) {
    answers.put(request, new Answer(data, reply));
  }

  private void accept() {
    while (!listener.isClosed()) {
      try (Socket client = listener.accept();
          ServerSocket data = listen()) {
        serve(client, data);
      } catch (IOException hungUp) {
        continue;
      }
    }
  }

  private void serve(Socket client, ServerSocket data) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
    PrintStream out = new PrintStream(client.getOutputStream(), true, UTF_8);
    out.print("220 Ready\r\n");
    int port = data.getLocalPort();
    for (String line; (line = in.readLine()) != null; ) {
      String reply =
          switch (line.split(" ", 2)[0]) {
            case "SYST" -> "215 UNIX Type: L8";
            case "PASV" -> "227 Passive (127,0,0,1," + port / 256 + "," + port % 256 + ")";
            case "LIST", "RETR" -> {
              Answer answer = answers.getOrDefault(line, new Answer(null, "550 No"));
              if (answer.data != null) {
                try (Socket transfer = data.accept()) {
                  out.print("150 Sending\r\n");
                  transfer.getOutputStream().write(answer.data.getBytes(UTF_8));
                  if (answer.reply == null) {
                    in.readLine();
                  }
                }
              }
              yield answer.reply;
            }
            default -> "200 Fine";
          };
      if (reply != null) {
        out.print(reply + "\r\n");
      }
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
