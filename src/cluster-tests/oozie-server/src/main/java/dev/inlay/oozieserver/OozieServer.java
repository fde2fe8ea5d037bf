package dev.inlay.oozieserver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.apache.oozie.local.LocalOozie;

/**
 * Runs Oozie until standard input ends. Each line there names the properties of a workflow or a
 * coordinator. The job runs to its end, and its outcome appears in that file's name plus {@code
 * .outcome}.
 */
public final class OozieServer {
  private static final long POLL_MILLIS = 500;

  private OozieServer() {}

  /** Takes its configuration from {@code oozie.home.dir}. */
  public static void main(String[] args) {
    try {
      LocalOozie.start();
      System.out.println("Ready");
      BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String file = requests.readLine(); file != null; file = requests.readLine()) {
        serve(Path.of(file));
        System.out.println("Done " + file);
      }
      System.exit(0);
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      System.exit(1);
    }
  }

  private static void serve(Path request) throws IOException, InterruptedException {
    Properties job = new Properties();
    try (Reader in = Files.newBufferedReader(request)) {
      job.load(in);
    }
    Properties outcome = new Properties();
    try {
      if (job.containsKey(OozieClient.COORDINATOR_APP_PATH)) {
        runCoordinator(job, outcome);
      } else {
        outcome.setProperty("status", awaitWorkflow(LocalOozie.getClient().run(job), outcome));
      }
    } catch (OozieClientException e) {
      outcome.setProperty("status", "REFUSED");
      outcome.setProperty("error", e.toString());
    }
    try (Writer out = Files.newBufferedWriter(Path.of(request + ".outcome"))) {
      outcome.store(out, null);
    }
  }

  private static void runCoordinator(Properties job, Properties outcome)
      throws OozieClientException, InterruptedException {
    OozieClient client = LocalOozie.getCoordClient();
    String id = client.run(job);
    CoordinatorJob coordinator = client.getCoordJobInfo(id);
    while (coordinator.getStatus().name().matches("PREP|RUNNING.*")) {
      Thread.sleep(POLL_MILLIS);
      coordinator = client.getCoordJobInfo(id);
    }
    for (CoordinatorAction action : coordinator.getActions()) {
      if (action.getExternalId() != null) {
        awaitWorkflow(action.getExternalId(), outcome);
      }
    }
    outcome.setProperty("status", coordinator.getStatus().name());
  }

  /** Returns its status, and notes what each of its actions captured or failed with. */
  private static String awaitWorkflow(String id, Properties outcome)
      throws OozieClientException, InterruptedException {
    WorkflowJob workflow = LocalOozie.getClient().getJobInfo(id);
    while (workflow.getStatus().name().matches("PREP|RUNNING")) {
      Thread.sleep(POLL_MILLIS);
      workflow = LocalOozie.getClient().getJobInfo(id);
    }
    List<String> errors = new ArrayList<>(List.of(outcome.getProperty("error", "")));
    for (WorkflowAction action : workflow.getActions()) {
      outcome.setProperty("data." + action.getName(), Objects.toString(action.getData(), ""));
      errors.add(Objects.toString(action.getErrorMessage(), ""));
    }
    outcome.setProperty("error", String.join("\n", errors).strip());
    return workflow.getStatus().name();
  }
}
