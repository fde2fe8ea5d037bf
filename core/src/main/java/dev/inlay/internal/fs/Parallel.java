package dev.inlay.internal.fs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Work on many files at once, which mostly waits for the file system. */
public final class Parallel {
  private static final int THREADS = 8;

  /** What to do with each item. */
  public interface Task<T, R> {
    R apply(T item) throws IOException;
  }

  private Parallel() {}

  /** The results in the items' order. Of several failures, the earliest item's is thrown. */
  public static <T, R> List<R> map(List<T> items, Task<T, R> task) throws IOException {
    if (items.size() <= 2) {
      return each(items, task);
    }
    int batch = Math.max(1, Math.min(256, items.size() / THREADS));
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      List<Future<List<R>>> batches = new ArrayList<>();
      for (int start = 0; start < items.size(); start += batch) {
        List<T> some = items.subList(start, Math.min(items.size(), start + batch));
        batches.add(threads.submit(() -> each(some, task)));
      }
      List<R> results = new ArrayList<>(items.size());
      for (Future<List<R>> done : batches) {
        results.addAll(done.get());
      }
      return results;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while looking at the input.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      if (e.getCause() instanceof RuntimeException failure) {
        throw failure;
      }
      throw (Error) requireNonNull(e.getCause());
    } finally {
      threads.shutdownNow();
    }
  }

  private static <T, R> List<R> each(List<T> items, Task<T, R> task) throws IOException {
    List<R> results = new ArrayList<>(items.size());
    for (T item : items) {
      results.add(task.apply(item));
    }
    return results;
  }
}
