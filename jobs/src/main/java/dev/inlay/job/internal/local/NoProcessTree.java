package dev.inlay.job.internal.local;

import org.apache.hadoop.yarn.util.ResourceCalculatorProcessTree;

/** Measures nothing. A local task has no process of its own, and Hadoop's measurer forks two. */
public final class NoProcessTree extends ResourceCalculatorProcessTree {
  public NoProcessTree(String root) {
    super(root);
  }

  @Override
  public void updateProcessTree() {}

  @Override
  public String getProcessTreeDump() {
    return "";
  }

  @Override
  public boolean checkPidPgrpidForMatch() {
    return true;
  }
}
