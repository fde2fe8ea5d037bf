package dev.inlay.input.internal.task;

import dev.inlay.input.internal.rejects.Ledger;
import dev.inlay.input.internal.rows.ReaderFactory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;

/**
 * All that a task needs besides its parts.
 *
 * @param ledger the folder of the job's {@link Ledger}, under the controlled policy
 * @param splits how many splits share the ledger
 * @param lastTaskCollects whether no client will collect the rejects afterwards
 */
public record TaskPlan(ReaderFactory readers, Path ledger, int splits, boolean lastTaskCollects) {
  static TaskPlan decode(byte[] bytes, Configuration conf) throws IOException {
    DataInput in = new DataInputStream(new ByteArrayInputStream(bytes));
    return new TaskPlan(
        ReaderFactory.read(in, conf),
        new Path(Text.readString(in)),
        in.readInt(),
        in.readBoolean());
  }

  public byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutput out = new DataOutputStream(bytes);
    out.write(readers.encode());
    Text.writeString(out, ledger.toString());
    out.writeInt(splits);
    out.writeBoolean(lastTaskCollects);
    return bytes.toByteArray();
  }
}
