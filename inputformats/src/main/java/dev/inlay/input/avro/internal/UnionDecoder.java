package dev.inlay.input.avro.internal;

import dev.inlay.error.DataException;
import dev.inlay.tuple.Kind;
import dev.inlay.tuple.Type;
import dev.inlay.tuple.Values;

/** Avro's union: one value whichever the branch, or a struct with a member for each branch. */
final class UnionDecoder implements Decoder {
  private final Decoder[] branches;

  /** Each branch's position in the struct, or -1 if it is the value itself. */
  private final int[] members;

  UnionDecoder(org.apache.avro.Schema union, Type type) {
    boolean struct = type.kind() == Kind.STRUCT && AvroTypes.valueBranches(union).size() > 1;
    branches = new Decoder[union.getTypes().size()];
    members = new int[branches.length];
    int member = 0;
    for (int i = 0; i < branches.length; i++) {
      org.apache.avro.Schema branch = union.getTypes().get(i);
      members[i] = struct && !branch.isNullable() ? member++ : -1;
      Type held = members[i] < 0 ? type : type.fields().column(members[i]).type();
      branches[i] = Decoder.of(branch, held);
    }
  }

  @Override
  public void decode(Block in, Values to, int position) throws DataException {
    int branch = in.nextChoice(branches.length);
    if (members[branch] < 0) {
      branches[branch].decode(in, to, position);
    } else {
      branches[branch].decode(in, to.startStruct(position), members[branch]);
    }
  }

  @Override
  public void skip(Block in) throws DataException {
    branches[in.nextChoice(branches.length)].skip(in);
  }
}
