package dev.inlay.input.internal.task;

import dev.inlay.input.internal.rejects.Ledger;
import dev.inlay.input.internal.rejects.Policy;
import dev.inlay.input.internal.rejects.Reject;
import dev.inlay.input.internal.rows.PartReader;
import dev.inlay.input.spi.BadRecordException;
import dev.inlay.input.spi.FilePart;
import java.io.Closeable;
import java.io.IOException;

/** The controlled policy in one task: it sets bad records aside and holds the job to its limit. */
final class RejectKeeper implements Closeable {
  private final TaskPlan plan;
  private final Policy policy;
  private final int ordinal;
  private final Ledger ledger;
  private final Ledger.Account account;
  private long own;
  private long others;

  RejectKeeper(TaskPlan plan, Policy policy, int ordinal) throws IOException {
    this.plan = plan;
    this.policy = policy;
    this.ordinal = ordinal;
    ledger = new Ledger(plan.ledger(), plan.readers().options().configuration());
    account = ledger.open(ordinal);
  }

  void setAside(BadRecordException fault, PartReader source, int partNumber) throws IOException {
    if (own++ == 0) {
      others = ledger.rejectedOutside(ordinal);
    }
    policy.tolerate(fault, source, own + others);
    account.reject(partNumber, Reject.of(fault, source));
  }

  void finishPart(int partNumber, FilePart part, long records) throws IOException {
    account.finishPart(partNumber, part, records);
  }

  /** Every task publishes before it looks, so the last one sees what all the others found. */
  void finishSplit() throws IOException {
    account.publish();
    if (own > 0) {
      policy.requireWithinLimit(own + ledger.rejectedOutside(ordinal));
    }
    if (plan.lastTaskCollects() && ledger.isComplete(ordinal, plan.splits())) {
      ledger.collect(plan.ledger().getParent(), policy);
    }
  }

  @Override
  public void close() throws IOException {
    account.close();
  }
}
